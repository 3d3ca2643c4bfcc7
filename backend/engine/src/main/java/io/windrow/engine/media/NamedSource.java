package io.windrow.engine.media;

import java.io.IOException;

/** A source under the name that the user knows it by. */
record NamedSource(String name, MediaSource source) implements MediaSource {
    @Override
    public String key() {
        return source.key();
    }

    @Override
    public long length() {
        return source.length();
    }

    @Override
    public Reader open() throws IOException {
        return source.open();
    }
}
