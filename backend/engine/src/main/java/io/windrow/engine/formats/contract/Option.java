package io.windrow.engine.formats.contract;

import java.util.List;
import java.util.function.Consumer;

/**
 * A key of a request's {@code options}. Formats that take the same key share one constant.
 *
 * @param choices the allowed texts, for the OpenAPI document; empty if any is allowed
 * @param earlyCheck refuses a wrong value before the job is queued, even if the format is yet to be detected
 */
public record Option(
        String name, ValueType type, String description, List<String> choices, Consumer<Options> earlyCheck) {
    public static final Option ON_ERROR = choice(
            "on_error",
            "Whether an episode or a recording that cannot be served fails the import or is left out",
            "fail",
            "skip");
    public static final Option EXCLUDE = of("exclude", ValueType.TEXTS, "Features or topics to leave out");
    public static final Option TYPES =
            of("types", ValueType.TEXT_BY_NAME, "Column to its type, in place of the detected one");

    /** The JSON type of the value. */
    public enum ValueType {
        BOOLEAN,
        INTEGER,
        INTEGERS,
        NUMBER,
        TEXT,
        TEXTS,
        TEXT_BY_NAME,
        OBJECT
    }

    public static Option of(String name, ValueType type, String description) {
        return new Option(name, type, description, List.of(), options -> {});
    }

    public static Option choice(String name, String description, String... choices) {
        return new Option(name, ValueType.TEXT, description, List.of(choices), options -> {});
    }

    public Option checkedEarlyBy(Consumer<Options> check) {
        return new Option(name, type, description, choices, check);
    }
}
