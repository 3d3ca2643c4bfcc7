package io.windrow.engine.formats.source;

import io.windrow.engine.table.storage.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The S3 prefixes that imports may read.
 *
 * @param options Paimon's, such as {@code s3.endpoint}
 */
public record S3Roots(List<String> prefixes, Map<String, String> options) {
    public static final String SCHEME = "s3://";
    static final S3Roots NONE = new S3Roots(List.of(), Map.of());

    private static final Pattern LOCATION = Pattern.compile("s3://([A-Za-z0-9._-]+)(?:/(.*?))?/?");

    void check(String source) {
        var unused = parse(source);
    }

    /** The folder at a location that is below one of the prefixes. */
    public FileTree folder(String location) {
        Matcher parts = parse(location);
        return FileTree.at(SCHEME + parts.group(1) + "/", options).below(Objects.toString(parts.group(2), ""));
    }

    public boolean contains(String location) {
        return prefixes.stream().anyMatch(root -> (location + "/").startsWith(root.endsWith("/") ? root : root + "/"));
    }

    Source open(String source, Path scratch) throws IOException {
        Matcher location = parse(source);
        return new StoreSource(
                source,
                FileTree.at(SCHEME + location.group(1) + "/", options),
                Objects.toString(location.group(2), ""),
                scratch);
    }

    private Matcher parse(String source) {
        Matcher location = LOCATION.matcher(source);
        if (!location.matches()) {
            // Not repeated, since it may hold a key.
            throw Source.invalid(
                    "The source is no S3 location. Write s3://bucket/prefix, and leave keys to the server's settings.");
        }
        String key = Objects.toString(location.group(2), "");
        if (!key.isEmpty() && !Sources.isPlainPath(key)) {
            throw Source.invalid("'%s' has an empty name, '.' or '..' in it. Write the prefix out.".formatted(source));
        }
        if (!contains(source)) {
            throw Source.invalid("'%s' is not below an import root %s. Add its prefix to windrow.import-roots."
                    .formatted(source, prefixes));
        }
        return location;
    }

    @Override
    public String toString() {
        return prefixes.toString();
    }
}
