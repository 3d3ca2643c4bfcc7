package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.regex.Pattern;

/** A table's {@code database.name}. Both parts become folder names, so only plain characters pass. */
public record TableName(String database, String name) {
    private static final Pattern PART = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_-]{0,119}");

    public TableName {
        if (!isValid(database, name)) {
            throw invalid(database + "." + name);
        }
    }

    public static TableName parse(String text) {
        int dot = text.indexOf('.');
        if (dot < 0) {
            throw invalid(text);
        }
        return new TableName(text.substring(0, dot), text.substring(dot + 1));
    }

    public static boolean isValid(String database, String name) {
        return PART.matcher(database).matches() && PART.matcher(name).matches();
    }

    private static WindrowException invalid(String text) {
        return new WindrowException(
                ErrorCode.INVALID_REQUEST,
                ("'%s' is not a table name. Write database.name, such as robots.pick, with up to 120 letters,"
                                + " digits, '_' or '-' in each part.")
                        .formatted(text));
    }

    @Override
    public String toString() {
        return database + "." + name;
    }
}
