package io.windrow.engine.formats.parquet;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Sorts a source's files.
 *
 * @param data those that hold rows, in order
 * @param leftOut the paths of others that a user might have expected to be read
 */
record ParquetListing(List<SourceFile> data, List<String> leftOut) {
    private static final Set<String> EXTENSIONS = Set.of("parquet", "parq", "pq", "pqt");
    private static final Pattern BYPRODUCT =
            Pattern.compile("(?i)readme.*|licen[sc]e.*|notice.*|thumbs\\.db|desktop\\.ini|.*\\.(md|crc)|_[^.]*");
    /** Spark and Hive ignore what starts with an underscore, unless it is a key=value folder. */
    private static final Pattern IGNORED = Pattern.compile("(^|/)_[^/=]*(/|$)");

    private static final Map<String, Pattern> TABLE_FORMATS = Map.of(
            "a Delta Lake", Pattern.compile("(^|/)_delta_log/"),
            "an Iceberg", Pattern.compile("(^|/)metadata/[^/]*\\.metadata\\.json$"),
            "a Paimon", Pattern.compile("(^|/)schema/schema-\\d+$"));

    static ParquetListing of(Source source) throws IOException {
        List<SourceFile> files = source.files();
        List<SourceFile> data = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        boolean alone = files.size() == 1 && !files.get(0).path().contains("/");
        for (SourceFile file : files) {
            boolean named = EXTENSIONS.contains(file.extension());
            boolean byproduct = !named && BYPRODUCT.matcher(file.name()).matches();
            boolean ignored =
                    byproduct || (!alone && IGNORED.matcher(file.path()).find());
            // Hive gives its files no extension.
            boolean worthALook = source.isLocal() && (alone || file.extension().isEmpty());
            if (!ignored && (named || (worthALook && Footers.startsLikeParquet(source.fetch(file.path()))))) {
                data.add(file);
            } else if (!byproduct) {
                leftOut.add(file.path());
            }
        }
        return new ParquetListing(data, leftOut);
    }

    /** Refuses a folder whose Parquet files are not simply its rows. */
    static void refuseOtherLayouts(Source source, boolean formatWasNamed) throws IOException {
        for (SourceFile file : source.files()) {
            TABLE_FORMATS.forEach((format, marker) -> {
                if (marker.matcher(file.path()).find()) {
                    throw Source.invalid(("'%s' holds %s table (see '%s'), whose files may include deleted rows. Export"
                                    + " it as plain Parquet, or import a table of this catalog as table://database.name.")
                            .formatted(source.name(), format, file.path()));
                }
            });
            if (!formatWasNamed && file.path().endsWith("/meta/info.json")) {
                throw Source.invalid("'%s' has a LeRobot dataset further down, in '%s'. Import that folder."
                        .formatted(source.name(), file.path().replaceFirst("/meta/info\\.json$", "")));
            }
        }
    }
}
