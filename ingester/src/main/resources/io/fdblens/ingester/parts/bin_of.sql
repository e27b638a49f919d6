(us -> toUInt16(if(us = 0, 0, 1 + floor(8 * log2(us))))) AS bin_of
