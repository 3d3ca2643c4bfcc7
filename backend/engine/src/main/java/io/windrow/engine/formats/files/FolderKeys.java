package io.windrow.engine.formats.files;

import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Widening;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** The columns that {@code key=value} folders stand for: integers where every value is plainly one, else text. */
final class FolderKeys {
    private static final Pattern FOLDER = Pattern.compile("(?:^|(?<=/))([^/=]+)=([^/]*)/");
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private final Set<String> textKeys = new HashSet<>();

    /** One file's value of one key. */
    record Key(Column column, @Nullable Object value) {}

    FolderKeys(List<SourceFile> files) {
        for (SourceFile file : files) {
            written(file).forEach((key, value) -> {
                if (!value.equals(NULL_VALUE) && !INTEGER.matcher(value).matches()) {
                    textKeys.add(key);
                }
            });
        }
    }

    /** The file's keys, outermost first, without those that it has as columns of its own. */
    List<Key> of(SourceFile file, List<Column> ownColumns) {
        Map<String, String> keys = written(file);
        ownColumns.forEach(column -> keys.remove(column.name()));
        return keys.entrySet().stream()
                .map(entry -> key(entry.getKey(), entry.getValue()))
                .toList();
    }

    private Key key(String name, String value) {
        if (value.equals(NULL_VALUE)) {
            return new Key(Column.of(name, Widening.ALWAYS_NULL), null);
        }
        return textKeys.contains(name)
                ? new Key(Column.of(name, DataTypes.STRING()), BinaryString.fromString(value))
                : new Key(Column.of(name, DataTypes.BIGINT()), Long.valueOf(value));
    }

    private static Map<String, String> written(SourceFile file) {
        Map<String, String> keys = new LinkedHashMap<>();
        for (Matcher folder = FOLDER.matcher(file.path()); folder.find(); ) {
            keys.put(unescape(folder.group(1)), unescape(folder.group(2)));
        }
        return keys;
    }

    private static String unescape(String text) {
        String escapesOnly = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
        return URLDecoder.decode(escapesOnly, StandardCharsets.UTF_8);
    }
}
