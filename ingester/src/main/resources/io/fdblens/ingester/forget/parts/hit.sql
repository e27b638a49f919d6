(sipHash64(substring(b, 1, {length:UInt32})) = {prefix:UInt64} OR sipHash64(b) = {prefix_end:UInt64}
    OR sipHash64(substring(e, 1, {length:UInt32})) = {prefix:UInt64} OR sipHash64(e) = {prefix_end:UInt64})
