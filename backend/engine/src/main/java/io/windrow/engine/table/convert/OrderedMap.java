package io.windrow.engine.table.convert;

import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;

/** A map value that keeps its entries as they came, order and repeated keys included. */
public record OrderedMap(InternalArray keyArray, InternalArray valueArray) implements InternalMap {
    @Override
    public int size() {
        return keyArray.size();
    }
}
