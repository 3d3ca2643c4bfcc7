package io.windrow.engine.order;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** An append-only list. Readers never wait for a thread that is computing the next item. */
final class GrowingList<T> {
    private final Map<Integer, T> items = new ConcurrentHashMap<>();
    private volatile int size;

    GrowingList(T first) {
        offer(0, first);
    }

    int size() {
        return size;
    }

    T get(int index) {
        return Objects.requireNonNull(items.get(index));
    }

    /** Adds the item if it is the next one. Otherwise another thread has added an equal one already. */
    synchronized void offer(int index, T item) {
        if (index == size) {
            items.put(index, item);
            size = index + 1;
        }
    }
}
