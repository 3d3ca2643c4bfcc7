package io.windrow.engine.media;

import io.windrow.engine.media.decode.Dav1dLibrary;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The machine's dav1d library, which decodes AV1 to the same bytes as the bundled libaom in half the time. */
public final class Dav1d {
    private static final Logger LOG = LoggerFactory.getLogger(Dav1d.class);
    private static final List<String> USUAL_NAMES = List.of(
            "libdav1d.so.7", "libdav1d.so.6", "/opt/homebrew/lib/libdav1d.7.dylib", "/usr/local/lib/libdav1d.7.dylib");

    final Dav1dLibrary library;

    private Dav1d(String file) {
        library = new Dav1dLibrary(file);
    }

    /** Loads the library from its usual places, or returns null. */
    public static @Nullable Dav1d find() {
        for (String name : USUAL_NAMES) {
            try {
                return new Dav1d(name);
            } catch (LinkageError e) {
                LOG.debug("Cannot use {}", name, e);
            }
        }
        return null;
    }

    /** Loads the library from a file. An {@link IllegalArgumentException} says why it cannot be used. */
    public static Dav1d load(String file) {
        try {
            return new Dav1d(file);
        } catch (LinkageError e) {
            throw new IllegalArgumentException(
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
        }
    }

    public String version() {
        return library.version();
    }
}
