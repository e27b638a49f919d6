concat('(forgotten ', lower(hex(sipHash64({salt:Int64}, b))), ')')
