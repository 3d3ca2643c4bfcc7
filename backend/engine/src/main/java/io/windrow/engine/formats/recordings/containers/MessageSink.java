package io.windrow.engine.formats.recordings.containers;

import io.windrow.engine.streams.messages.MessageSchema;
import java.io.IOException;

/** Takes the messages of one file. */
public interface MessageSink {
    /** A topic, as one publisher or one file declares it. */
    record Channel(String topic, MessageSchema schema) {}

    /** The sink may keep the array. */
    void accept(Channel channel, long logTime, byte[] message) throws IOException;

    /** Says how many bytes of the file have been read. */
    default void reached(long position) {}

    /** Says that the file has no end, as when its recorder was killed. */
    default void cutOff() {}
}
