(has({names:Array(UInt64)}, sipHash64(JSONExtractString(n, 'definition')))
OR arrayExists(text -> hasAny({names:Array(UInt64)}, arrayMap(piece -> sipHash64(piece),
    {{> pieces}}
)), {{> name_texts}}))
