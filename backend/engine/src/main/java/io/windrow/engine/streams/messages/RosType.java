package io.windrow.engine.streams.messages;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ROS message type, with the types of its members resolved. */
record RosType(Struct.Layout layout, List<Member> members) {
    static final int SINGLE = -1;
    static final int SEQUENCE = -2;

    /** The types that ROS has built in. A string's size is that of its length. */
    enum Primitive {
        BOOL(1),
        INT8(1),
        UINT8(1),
        INT16(2),
        UINT16(2),
        INT32(4),
        UINT32(4),
        INT64(8),
        UINT64(8),
        FLOAT32(4),
        FLOAT64(8),
        STRING(4);

        final int size;

        Primitive(int size) {
            this.size = size;
        }
    }

    /**
     * One member, which has either a primitive or a message type.
     *
     * @param length that of a fixed array, or {@link #SINGLE} or {@link #SEQUENCE}
     */
    record Member(@Nullable Primitive primitive, @Nullable RosType message, int length) {}
}
