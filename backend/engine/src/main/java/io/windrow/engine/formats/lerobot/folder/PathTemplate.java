package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.value.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Python format string from {@code info.json}, such as {@code data/chunk-{chunk_index:03d}/...}. */
final class PathTemplate {
    static final String VIDEO_KEY = "video_key";

    private static final Pattern FIELD = Pattern.compile("\\{(\\w+)(?::(?:0([1-9]\\d?))?[ds]?)?}");

    private final String setting;
    private final String text;

    PathTemplate(String setting, String text, Set<String> fields) {
        this.setting = setting;
        this.text = text.replace('\\', '/').replaceFirst("^(\\./)+", "");
        String unknown = FIELD.matcher(this.text).replaceAll(field -> fields.contains(field.group(1)) ? "x" : "{");
        if (unknown.contains("{") || unknown.contains("}")) {
            throw invalid(
                    "has a field that is not understood. Its fields can be " + Wording.names(new TreeSet<>(fields)));
        }
        checked(unknown);
    }

    /** Whether a path is relative and has no {@code ..}, so that it stays inside the dataset. */
    static boolean staysInside(String path) {
        return !path.contains("\\")
                && !path.contains("\0")
                && Arrays.stream(path.split("/", -1)).noneMatch(part -> part.isEmpty() || part.equals(".."));
    }

    /** The path for these values, or null if the template has a field without a value. */
    @Nullable
    String render(Map<String, ?> values) {
        if (FIELD.matcher(text).results().anyMatch(field -> values.get(field.group(1)) == null)) {
            return null;
        }
        return checked(fill(values, UnaryOperator.identity(), ""));
    }

    /** The files that match the template, with any number for each field that has no value. */
    List<String> matching(Map<String, ?> values, List<SourceFile> files) {
        Pattern pattern = Pattern.compile(fill(values, Pattern::quote, "\\d++"));
        return files.stream()
                .map(SourceFile::path)
                .filter(pattern.asMatchPredicate())
                .toList();
    }

    private String fill(Map<String, ?> values, UnaryOperator<String> escape, String unknown) {
        StringBuilder filled = new StringBuilder();
        Matcher field = FIELD.matcher(text);
        int end = 0;
        while (field.find()) {
            filled.append(escape.apply(text.substring(end, field.start())));
            Object value = values.get(field.group(1));
            if (value == null) {
                filled.append(unknown);
            } else {
                int width = field.group(2) == null ? 0 : Integer.parseInt(field.group(2));
                filled.append("0".repeat(Math.max(0, width - value.toString().length())));
                filled.append(escape.apply(value.toString()));
            }
            end = field.end();
        }
        return filled.append(escape.apply(text.substring(end))).toString();
    }

    private String checked(String path) {
        if (!staysInside(path)) {
            throw invalid("leads outside the dataset. Use a relative path, with no '..' in it or in a camera's name");
        }
        return path;
    }

    private WindrowException invalid(String problem) {
        return Source.invalid(
                "In '%s', %s '%s' %s.".formatted(DatasetInfo.PATH, setting, Wording.brief(text), problem));
    }
}
