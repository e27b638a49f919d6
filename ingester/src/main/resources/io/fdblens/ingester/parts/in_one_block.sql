-- A token covers an insert block by block. Two runs of one query can cut its result differently, and
-- the one with more blocks would then store its last ones again. So the rows are gathered first.
SELECT untuple(arrayJoin(groupArray(tuple(*)))) FROM
