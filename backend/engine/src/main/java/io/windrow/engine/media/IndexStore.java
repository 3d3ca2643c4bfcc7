package io.windrow.engine.media;

import org.jspecify.annotations.Nullable;

/**
 * Keeps video indexes across restarts. It is called from any thread. It may lose or damage an index, which is then
 * built again.
 */
public interface IndexStore {
    IndexStore NONE = new IndexStore() {
        @Override
        public byte @Nullable [] load(String key) {
            return null;
        }

        @Override
        public void save(String key, byte[] index) {}
    };

    /**
     * The stored index, or null. The key is a {@link MediaSource#key()}, which can be any text and is not safe as a
     * file name.
     */
    byte @Nullable [] load(String key);

    void save(String key, byte[] index);
}
