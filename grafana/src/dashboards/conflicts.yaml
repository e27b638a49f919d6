title: Where do conflicts come from?
variables: [prefix, pattern, name, shape, tenant, datacenter, key, rank_by]
rows:
  - - use: notices
  - - use: outcomes
  - - title: Contended patterns
      description: A queue or a log has its conflicts on many ranges of one pattern. Kind is what the losers did with the range.
      columns: [pattern, contention, distinct_ranges, count_share, estimate, sampled, rate, wasted, example_id]
      from: contended_patterns($scope, rank_by = $rank_by) LIMIT 25
      links: [contended, attempt]
  - - title: Contended ranges
      description: >-
        The one read range to blame for each conflict, known 30 to 50 s after it. Winner seen is the
        part for which a sampled commit wrote the range in time to win; the rest are inferred.
        Wasted Load is the losers' time. Click a range to narrow the tables to it.
      columns: [key_text, pattern, count_share, estimate, margin, sampled, rate, wasted, witnessed_share, example_id]
      from: contended_ranges($scope, rank_by = $rank_by, top = 25)
      links: [range, attempt]
  - - title: Losers and winners
      description: >-
        The transaction that lost, and the one that beat it. The key is the commonest of the pair's ranges, and the counts are of
        them all. At a low sample rate most winners are not sampled.
      columns: [key_text, losing_transaction, winning_transaction, distinct_ranges, count_share, estimate, sampled, wasted, example_id]
      from: conflict_pairs($scope, rank_by = $rank_by) LIMIT 25
      links: [range, attempt]
  - - title: Recent conflicts
      description: The newest losers. Each leads to its timeline, and from there to its winner if that was sampled.
      columns: [example_time, key_text, example_id, debug_id, shape, duration, winner]
      from: recent_conflicts($scope, top = 50)
      links: [attempt]
      height: 10
  - - title: All ranges of the losers
      description: >-
        Every range that the newest 2,000 or more losers read or wrote, guilty or not. A key that all
        read and none write ranks high here, and causes no conflict.
      columns: [key_text, kind, estimate, sampled]
      from: losers_ranges($scope, top = 25)
