package io.windrow.engine.streams.messages;

import io.windrow.engine.value.Wording;

/**
 * What a topic's messages are, with all that decoding them takes.
 *
 * @param encoding as MCAP names it: {@code cdr}, {@code ros1}, {@code protobuf} or {@code json}
 * @param definition the {@code .msg} texts of the type and of all that it uses, or protobuf's descriptors in base64
 */
public record MessageSchema(String type, String encoding, String definition) {
    public static final String CDR = "cdr";
    public static final String ROS1 = "ros1";
    private static final String PROTOBUF = "protobuf";
    private static final String JSON = "json";

    /** Decodes a message, or throws {@link Undecodable}. One thread uses an instance. */
    public interface Decoder {
        Struct decode(byte[] message);
    }

    /** Throws {@link Undecodable} if the encoding is unknown or the definition is unusable. */
    public Decoder decoder() {
        return switch (encoding) {
            case CDR, ROS1 -> new RosDecoder(RosDefinitions.parse(this), encoding.equals(CDR));
            case PROTOBUF -> new ProtobufDecoder(type, definition);
            case JSON -> JsonMessages::decode;
            default ->
                throw new Undecodable("its encoding is '%s', and Windrow decodes cdr, ros1, protobuf and json"
                        .formatted(Wording.brief(encoding)));
        };
    }

    /** The same name for a type in ROS 1 and in ROS 2. */
    public static String plain(String type) {
        return type.replace("/msg/", "/");
    }
}
