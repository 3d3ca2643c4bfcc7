package io.windrow.engine.formats.files;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A source's files, divided into data files and others.
 *
 * @param data the files that hold rows, in order
 * @param leftOut the paths of other files that a user might have expected to be read
 */
public record Listing(List<SourceFile> data, List<String> leftOut) {
    private static final Pattern BYPRODUCT =
            Pattern.compile("(?i)(readme|licen[sc]e|notice)([._-].*)?|thumbs\\.db|desktop\\.ini|.*\\.(md|crc)|_[^.]*");
    /** What Hugging Face's libraries write beside data. */
    private static final Pattern DESCRIPTION = Pattern.compile("(dataset_(infos?|dict)|state)\\.json");
    /** Spark and Hive ignore what starts with an underscore, unless it is a key=value folder. */
    private static final Pattern IGNORED = Pattern.compile("(^|/)_[^/=]*(/|$)");

    private static final Map<String, Pattern> TABLE_FORMATS = Map.of(
            "a Delta Lake", Pattern.compile("(^|/)_delta_log/"),
            "an Iceberg", Pattern.compile("(^|/)metadata/[^/]*\\.metadata\\.json$"),
            "a Paimon", Pattern.compile("(^|/)schema/schema-\\d+$"));
    private static final int HEAD_BYTES = 8;

    /** @param isNamed whether the request names the format, so that a file alone needs no extension */
    static Listing of(Source source, FileFormat format, boolean isNamed, Where where) throws IOException {
        Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
        List<SourceFile> files = SavedDatasets.filesOf(source, unlisted -> {
            if (!isByproduct(unlisted, false)) {
                listing.leftOut().add(unlisted.path());
            }
        });
        boolean alone = files.size() == 1 && !files.get(0).path().contains("/");
        // Hive gives its files no extension, so only their first bytes show the format. A file in a folder that
        // options.where rules out must not be opened, and is assumed to be like the others.
        List<SourceFile> bare = files.stream()
                .filter(file -> file.extension().isEmpty() && !isByproduct(file, false))
                .toList();
        Set<SourceFile> unseen = new HashSet<>(bare);
        where.possible(bare, FolderKeys.of(bare, Map.of())).forEach(unseen::remove);
        for (SourceFile file : files) {
            boolean fits = format.extensions().contains(extension(file));
            boolean byproduct = !alone && isByproduct(file, fits);
            boolean ignored =
                    byproduct || (!alone && IGNORED.matcher(file.path()).find());
            boolean worthALook = source.canPeek() && (alone || file.extension().isEmpty());
            if (!ignored
                    && (fits
                            || (alone && (isNamed || format.takesAlone(file)))
                            || (worthALook && (unseen.contains(file) || format.startsWith(head(source, file)))))) {
                listing.data().add(file);
            } else if (!byproduct) {
                listing.leftOut().add(file.path());
            }
        }
        boolean isOtherFormat =
                unseen.containsAll(listing.data()) && !listing.leftOut().isEmpty();
        return isOtherFormat ? new Listing(List.of(), listing.leftOut()) : listing;
    }

    private static boolean isByproduct(SourceFile file, boolean hasDataExtension) {
        return (!hasDataExtension && BYPRODUCT.matcher(file.name()).matches())
                || DESCRIPTION.matcher(file.name()).matches();
    }

    /** The file's extension, without that of its compression: {@code csv} for {@code a.csv.gz}. */
    public static String extension(SourceFile file) {
        return new SourceFile(file.path().replaceFirst("(?i)\\.(gz|zstd?)$", ""), file.bytes()).extension();
    }

    /** A file's first bytes, one character each. */
    public static String head(Source source, SourceFile file) throws IOException {
        try (InputStream in = source.peek(file.path())) {
            return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
    }

    /** Refuses a folder that would give wrong rows if all its files were read, such as a Delta Lake table. */
    static void refuseOtherLayouts(Source source, boolean isNamed) throws IOException {
        for (SourceFile file : source.files()) {
            TABLE_FORMATS.forEach((format, marker) -> {
                if (marker.matcher(file.path()).find()) {
                    throw Source.invalid(("'%s' holds %s table (see '%s'), whose files may include deleted rows. Export"
                                    + " it as plain Parquet, or import a table of this catalog as table://database.name.")
                            .formatted(source.name(), format, file.path()));
                }
            });
            if (!isNamed && file.path().endsWith("/meta/info.json")) {
                throw Source.invalid("'%s' has a LeRobot dataset further down, in '%s'. Import that folder."
                        .formatted(source.name(), file.path().replaceFirst("/meta/info\\.json$", "")));
            }
        }
        if (source.exists("metadata/metadata.json")
                && source.files().stream().anyMatch(file -> file.path().startsWith("train/"))) {
            throw Source.invalid(
                    "'%s' is a GluonTS dataset, whose test series repeat the training ones. Import its train or its test folder."
                            .formatted(source.name()));
        }
    }
}
