arrayExists(text -> hasAny({names:Array(UInt64)}, arrayMap(piece -> sipHash64(piece),
    {{> pieces}}
)), {{> name_texts}})
