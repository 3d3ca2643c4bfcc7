package io.windrow.engine.media.ffmpeg;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps costly objects, such as decoders, between uses, grouped by kind. Over its capacity, it destroys objects of the
 * kind that was used longest ago.
 */
public final class IdlePool<K, V> implements AutoCloseable {
    private final Map<K, Deque<V>> idle = new LinkedHashMap<>(16, 0.75f, true);
    private final ToLongFunction<K> weigher;
    private final Consumer<V> destroyer;
    private long capacity;
    private long weight;

    public IdlePool(long capacity, ToLongFunction<K> weigher, Consumer<V> destroyer) {
        this.capacity = capacity;
        this.weigher = weigher;
        this.destroyer = destroyer;
    }

    public synchronized @Nullable V take(K kind) {
        Deque<V> ofKind = idle.get(kind);
        return ofKind == null ? null : remove(kind, ofKind);
    }

    public synchronized void put(K kind, V thing) {
        idle.computeIfAbsent(kind, unused -> new ArrayDeque<>()).addLast(thing);
        weight += weigher.applyAsLong(kind);
        shrinkTo(capacity);
    }

    public synchronized void clear() {
        shrinkTo(0);
    }

    /** Destroys the idle objects. Any that is put back later is destroyed at once. */
    @Override
    public synchronized void close() {
        capacity = 0;
        clear();
    }

    private void shrinkTo(long limit) {
        while (weight > limit) {
            Map.Entry<K, Deque<V>> eldest = idle.entrySet().iterator().next();
            destroyer.accept(remove(eldest.getKey(), eldest.getValue()));
        }
    }

    private V remove(K kind, Deque<V> ofKind) {
        V thing = ofKind.removeLast();
        if (ofKind.isEmpty()) {
            idle.remove(kind);
        }
        weight -= weigher.applyAsLong(kind);
        return thing;
    }
}
