package io.windrow.engine.media.decode;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import org.jspecify.annotations.Nullable;

/** The JNA binding of the dav1d library. */
public final class Dav1dLibrary {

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

    /** Throws a {@link LinkageError} if the library is missing, or is of a version that Windrow cannot use. */
    public Dav1dLibrary(String library) {
        functions = Native.load(library, Functions.class);
        interfaceVersion = version().matches("1\\.[012]\\..*") ? 6 : functions.dav1d_version_api() >> 16;
        if (Native.POINTER_SIZE != Long.BYTES || interfaceVersion > 7) {
            throw new UnsatisfiedLinkError("Windrow does not know the data layout of dav1d " + version());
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
