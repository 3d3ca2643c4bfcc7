package io.windrow.engine.formats.files;

import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Types;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The columns that folders stand for. A {@code key=value} folder gives integers where every value is plainly one, else
 * text. Folders such as {@code train} and {@code test} give the text column {@code split}.
 */
final class FolderKeys {
    private static final String SPLIT = "split";
    private static final Set<String> SPLIT_NAMES = Set.of("train", "val", "valid", "validation", "dev", "eval", "test");
    private static final Pattern FOLDER = Pattern.compile("(?:^|(?<=/))([^/=]+)=([^/]*)/");
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,17}");
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private final Map<String, DataType> types;
    private final Map<SourceFile, String> splits;

    /** One file's value of one key. */
    record Key(Column column, @Nullable Object value) {}

    private FolderKeys(Map<String, DataType> types, Map<SourceFile, String> splits) {
        this.types = types;
        this.splits = splits;
    }

    /**
     * The keys of all of a source's data files, so that their types do not depend on which are read.
     *
     * @param table the types of the table that the rows go into, or none for a new one
     */
    static FolderKeys of(List<SourceFile> files, Map<String, DataType> table) {
        Map<String, DataType> types = new HashMap<>();
        for (SourceFile file : files) {
            written(file).forEach((key, value) -> {
                if (value.equals(NULL_VALUE)) {
                    types.putIfAbsent(key, Widening.ALWAYS_NULL);
                } else {
                    boolean isText = !INTEGER.matcher(value).matches()
                            || DataTypes.STRING().equals(types.get(key))
                            || DataTypes.STRING().equals(table.get(key));
                    types.put(key, isText ? DataTypes.STRING() : DataTypes.BIGINT());
                }
            });
        }
        boolean takesSplit = !types.containsKey(SPLIT)
                && (table.isEmpty() || DataTypes.STRING().equals(table.get(SPLIT)));
        return new FolderKeys(types, takesSplit ? splits(files) : Map.of());
    }

    /** Each file's split. If split folders are nested, the outermost ones count, unless they all have the same name. */
    private static Map<SourceFile, String> splits(List<SourceFile> files) {
        Map<SourceFile, String> outermost = new HashMap<>();
        Map<SourceFile, String> innermost = new HashMap<>();
        for (SourceFile file : files) {
            List<String> path = List.of(file.path().split("/", -1));
            List<String> names = path.subList(0, path.size() - 1).stream()
                    .filter(SPLIT_NAMES::contains)
                    .toList();
            if (names.isEmpty()) {
                return Map.of();
            }
            outermost.put(file, names.get(0));
            innermost.put(file, names.get(names.size() - 1));
        }
        return Stream.of(outermost, innermost)
                .filter(splits -> Set.copyOf(splits.values()).size() > 1)
                .findFirst()
                .orElse(Map.of());
    }

    /** These keys, without {@code split} if any of the files has a column of that name. */
    FolderKeys beside(List<SurveyedFile> files) {
        return files.stream().anyMatch(file -> file.positionOf(SPLIT) >= 0) ? new FolderKeys(types, Map.of()) : this;
    }

    /** The file's keys, outermost first, and then its split. */
    List<Key> of(SourceFile file) {
        List<Key> keys = new ArrayList<>();
        written(file).forEach((name, value) -> keys.add(key(name, value)));
        if (splits.containsKey(file)) {
            keys.add(new Key(Column.of(SPLIT, DataTypes.STRING()), BinaryString.fromString(splits.get(file))));
        }
        return keys;
    }

    private Key key(String name, String value) {
        Column column = Column.of(name, Objects.requireNonNull(types.get(name)));
        if (value.equals(NULL_VALUE)) {
            return new Key(column, null);
        }
        return new Key(
                column, Types.isText(column.type()) ? BinaryString.fromString(value) : (Object) Long.valueOf(value));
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
