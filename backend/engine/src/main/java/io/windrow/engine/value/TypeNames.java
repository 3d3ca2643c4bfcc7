package io.windrow.engine.value;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeJsonParser;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Reads the types that users name, as SQL or Arrow spells them. */
public final class TypeNames {
    public static final String EXPECTED =
            "STRING, BOOLEAN, INT, BIGINT, FLOAT, DOUBLE, DECIMAL(p, s), DATE, TIMESTAMP, TIMESTAMP WITH LOCAL TIME ZONE or ARRAY<type>";

    private static final Pattern ARRAY = Pattern.compile("ARRAY<(.+)>");
    private static final Pattern SCALAR = Pattern.compile(
            "STRING|BOOLEAN|TINYINT|SMALLINT|INT|BIGINT|FLOAT|DOUBLE|DATE|DECIMAL\\(\\d\\d?, ?\\d\\d?\\)|TIMESTAMP(\\([0369]\\))?( WITH LOCAL TIME ZONE)?");
    private static final Pattern ARROW_TIME = Pattern.compile("TIMESTAMP\\[(S|MS|US|NS)(, ?(TZ=)?UTC)?]");
    private static final Map<String, String> ARROW_NAMES = Map.of(
            "UTF8",
            "STRING",
            "BOOL",
            "BOOLEAN",
            "INT8",
            "TINYINT",
            "INT16",
            "SMALLINT",
            "INT32",
            "INT",
            "INT64",
            "BIGINT",
            "FLOAT32",
            "FLOAT",
            "FLOAT64",
            "DOUBLE",
            "DATE32",
            "DATE");
    private static final int LONGEST = 100;

    private TypeNames() {}

    /** The type with this name, or null if there is none. */
    public static @Nullable DataType parse(String text) {
        String upper = text.strip().toUpperCase(Locale.ROOT);
        String spelling = ARROW_NAMES.getOrDefault(upper, upper);
        Matcher array = ARRAY.matcher(spelling);
        if (text.length() <= LONGEST && array.matches()) {
            DataType element = parse(array.group(1));
            return element == null ? null : DataTypes.ARRAY(element);
        }
        Matcher time = ARROW_TIME.matcher(spelling);
        if (time.matches()) {
            int digits = 3 * List.of("S", "MS", "US", "NS").indexOf(time.group(1));
            return time.group(2) == null
                    ? DataTypes.TIMESTAMP(digits)
                    : DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(digits);
        }
        try {
            return SCALAR.matcher(spelling).matches() ? DataTypeJsonParser.parseAtomicTypeSQLString(spelling) : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
