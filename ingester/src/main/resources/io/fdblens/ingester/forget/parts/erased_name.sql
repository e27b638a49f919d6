JSONMergePatch(n, toJSONString(mapFromArrays(['name', 'prefix', 'directory', 'suggestion', 'definition'], arrayConcat(
    arrayMap(text -> arrayStringConcat(arrayMap(piece -> if(has({names:Array(UInt64)}, sipHash64(piece)), '(forgotten)', piece),
        {{> pieces}}
    )), {{> name_texts}}), ['', '']))))
