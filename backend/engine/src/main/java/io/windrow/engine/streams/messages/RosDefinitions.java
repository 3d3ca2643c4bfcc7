package io.windrow.engine.streams.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads {@code .msg} texts, in the joined form that bags and MCAP files hold. */
public final class RosDefinitions {
    private static final Pattern SECTION = Pattern.compile("(?m)^={3,}\\s*^MSG:[ \\t]*(\\S+)[ \\t]*$");
    private static final Pattern MEMBER = Pattern.compile(
            "(?<type>[\\w/]+)(<=\\d+)?(?<array>\\[(<=\\d+|(?<length>\\d{0,9}))])?\\s+(?<name>\\w+)\\s*(?<constant>=)?.*");
    private static final String RULE = "\n" + "=".repeat(80) + "\nMSG: ";
    private static final int DEEPEST = 32;
    private static final Map<String, String> COMMON = common();

    private final boolean isRos1;
    private final List<Map<String, String>> libraries;
    private final Map<String, String> used = new LinkedHashMap<>();
    private final Map<String, RosType> resolved = new HashMap<>();

    private RosDefinitions(MessageSchema schema, List<Map<String, String>> more) {
        this.isRos1 = schema.encoding().equals(MessageSchema.ROS1);
        this.libraries = new ArrayList<>(more);
        libraries.add(
                0,
                schema.definition().isEmpty()
                        ? Map.of()
                        : sections(MessageSchema.plain(schema.type()), schema.definition()));
    }

    /**
     * The schema with every definition that it lacks taken from a user's, or else from the common types of ROS 2. A
     * table stores the result, so its messages never depend on what a later release has built in.
     *
     * @param given the texts of {@code .msg} files, by {@code package/Name} or by the name alone
     */
    public static MessageSchema completed(MessageSchema schema, Map<String, String> given) {
        boolean isRos1 = schema.encoding().equals(MessageSchema.ROS1);
        RosDefinitions definitions = new RosDefinitions(schema, isRos1 ? List.of(given) : List.of(given, COMMON));
        String root = MessageSchema.plain(schema.type());
        var unused = definitions.resolve(root, 0);
        StringBuilder text = new StringBuilder(definitions.used.remove(root)).append('\n');
        definitions.used.forEach(
                (name, own) -> text.append(RULE).append(name).append('\n').append(own));
        return new MessageSchema(schema.type(), schema.encoding(), text.toString());
    }

    static RosType parse(MessageSchema schema) {
        return new RosDefinitions(schema, List.of()).resolve(MessageSchema.plain(schema.type()), 0);
    }

    private RosType resolve(String name, int depth) {
        if (depth > DEEPEST) {
            throw new Undecodable("its type %s holds itself".formatted(Wording.brief(name)));
        }
        if (!resolved.containsKey(name)) {
            String text = textOf(name);
            used.put(name, text);
            RosType type = new RosType(new Struct.Layout(new ArrayList<>(), new ArrayList<>()), new ArrayList<>());
            text.lines()
                    .map(line -> StringUtils.substringBefore(line, '#').strip())
                    .filter(line -> !line.isEmpty())
                    .forEach(line -> add(type, name, line, depth));
            resolved.put(name, type);
        }
        return resolved.get(name);
    }

    private String textOf(String name) {
        if (isRos1 && name.matches("time|duration")) {
            return name.equals("time") ? "uint32 sec\nuint32 nanosec" : "int32 sec\nint32 nanosec";
        }
        return Stream.of(name, StringUtils.substringAfterLast(name, '/'))
                .flatMap(key -> libraries.stream().map(library -> library.get(key)))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new Undecodable(
                        "the file has no definition of %s. Name a folder of .msg files in options.definitions"
                                .formatted(Wording.brief(name))));
    }

    private void add(RosType type, String owner, String line, int depth) {
        Matcher member = MEMBER.matcher(line);
        if (!member.matches()) {
            throw new Undecodable(
                    "the definition of %s has the line '%s'".formatted(Wording.brief(owner), Wording.brief(line)));
        }
        if (member.group("constant") != null) {
            return;
        }
        String written = member.group("type");
        RosType.Primitive primitive = EnumUtils.getEnumIgnoreCase(
                RosType.Primitive.class,
                switch (written) {
                    case "byte" -> isRos1 ? "int8" : "uint8";
                    case "char" -> "uint8";
                    // A message may be named Bool or String, and only a primitive's name is in lower case.
                    default -> Character.isLowerCase(written.charAt(0)) ? written : "";
                });
        String name = primitive != null ? primitive.name().toLowerCase(Locale.ROOT) : fullName(written, owner);
        int length = member.group("array") == null
                ? RosType.SINGLE
                : NumberUtils.toInt(member.group("length"), RosType.SEQUENCE);
        type.members().add(new RosType.Member(primitive, primitive == null ? resolve(name, depth + 1) : null, length));
        type.layout().names().add(member.group("name"));
        type.layout().types().add(name);
    }

    private String fullName(String written, String owner) {
        return switch (written) {
            case "Header" -> "std_msgs/Header";
            case "time", "duration" -> isRos1 ? written : "builtin_interfaces/" + StringUtils.capitalize(written);
            case "wstring" ->
                throw new Undecodable("it has a wstring, whose bytes differ from one middleware to another");
            default ->
                written.contains("/")
                        ? MessageSchema.plain(written)
                        : StringUtils.substringBefore(owner, '/') + "/" + written;
        };
    }

    private static Map<String, String> sections(String root, String joined) {
        Map<String, String> texts = new HashMap<>();
        String text = joined.replace("\r", "");
        Matcher section = SECTION.matcher(text);
        String name = root;
        int start = 0;
        while (section.find()) {
            texts.putIfAbsent(name, text.substring(start, section.start()));
            name = MessageSchema.plain(section.group(1));
            start = section.end();
        }
        texts.putIfAbsent(name, text.substring(start));
        return texts;
    }

    /** The file has a line for each type: its name, a colon, and its members separated by semicolons. */
    private static Map<String, String> common() {
        try {
            return IOUtils.resourceToString(
                            "io/windrow/engine/streams/common-ros-types.txt",
                            UTF_8,
                            RosDefinitions.class.getClassLoader())
                    .lines()
                    .collect(Collectors.toMap(
                            line -> StringUtils.substringBefore(line, ':'),
                            line -> StringUtils.substringAfter(line, ':').replace(';', '\n')));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
