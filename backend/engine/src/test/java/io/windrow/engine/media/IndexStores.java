package io.windrow.engine.media;

import java.util.Map;

/** Spares a test's readers from probing the same video again. */
final class IndexStores {
    private IndexStores() {}

    static IndexStore in(Map<String, byte[]> stored) {
        return new IndexStore() {
            @Override
            public byte[] load(String key) {
                return stored.get(key);
            }

            @Override
            public void save(String key, byte[] index) {
                stored.put(key, index);
            }
        };
    }
}
