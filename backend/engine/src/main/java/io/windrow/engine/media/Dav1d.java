package io.windrow.engine.media;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The machine's dav1d library, which decodes AV1 to the same bytes as the bundled libaom in half the time. */
public final class Dav1d {
    private static final Logger LOG = LoggerFactory.getLogger(Dav1d.class);
    private static final List<String> USUAL_NAMES = List.of(
            "libdav1d.so.7", "libdav1d.so.6", "/opt/homebrew/lib/libdav1d.7.dylib", "/usr/local/lib/libdav1d.7.dylib");

    private final Functions functions;
    private final int interfaceVersion;

    interface Functions extends Library {
        String dav1d_version();

        /** Exists from version 7 of the interface on. */
        int dav1d_version_api();

        void dav1d_default_settings(Pointer settings);

        int dav1d_open(Pointer context, Pointer settings);

        @Nullable
        Pointer dav1d_data_create(Pointer data, long size);

        void dav1d_data_unref(Pointer data);

        int dav1d_send_data(Pointer context, Pointer data);

        int dav1d_get_picture(Pointer context, Pointer picture);

        void dav1d_picture_unref(Pointer picture);

        void dav1d_flush(Pointer context);

        void dav1d_close(Pointer context);
    }

    private Dav1d(String library) {
        functions = Native.load(library, Functions.class);
        interfaceVersion = version().matches("1\\.[012]\\..*") ? 6 : functions.dav1d_version_api() >> 16;
        if (Native.POINTER_SIZE != Long.BYTES || interfaceVersion > 7) {
            throw new UnsatisfiedLinkError("Windrow does not know the data layout of dav1d " + version());
        }
    }

    /** The library where systems usually have it, or null. */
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

    /** The library in a file. An {@link IllegalArgumentException} says why it cannot be used. */
    public static Dav1d load(String file) {
        try {
            return new Dav1d(file);
        } catch (LinkageError e) {
            throw new IllegalArgumentException(
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
        }
    }

    public String version() {
        return functions.dav1d_version();
    }

    Functions functions() {
        return functions;
    }

    /** Version 7 shrank the sequence header's flags from ints to bytes. */
    boolean isFullRange(Pointer sequenceHeader) {
        return (interfaceVersion == 6 ? sequenceHeader.getInt(36) : sequenceHeader.getByte(33)) != 0;
    }
}
