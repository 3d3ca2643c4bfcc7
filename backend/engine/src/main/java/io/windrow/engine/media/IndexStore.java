package io.windrow.engine.media;

import org.jspecify.annotations.Nullable;

/** Keeps video indexes across restarts. It may forget or damage any of them, and is called from any thread. */
public interface IndexStore {
    IndexStore NONE = new IndexStore() {
        @Override
        public byte @Nullable [] load(String key) {
            return null;
        }

        @Override
        public void save(String key, byte[] index) {}
    };

    /** Null if there is none. The key is a {@link MediaSource#key()}: any text, so not fit for a file name. */
    byte @Nullable [] load(String key);

    void save(String key, byte[] index);
}
