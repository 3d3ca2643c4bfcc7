package io.windrow.engine.formats.source;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens the source that a request names. */
public final class Sources {
    public static final String UPLOAD = "upload://";

    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://");

    private final ImportRoots roots;
    private final S3Roots buckets;
    private final Path scratch;
    private final FileTree uploads;
    private final HubSettings hub;

    public Sources(ImportRoots roots, Path scratch, Path uploads, HubSettings hub) throws IOException {
        this(roots, S3Roots.NONE, scratch, FileTree.of(uploads), hub);
    }

    /** Downloads go into {@code scratch}, a folder of this process alone. What a crash left in it is deleted. */
    public Sources(ImportRoots roots, S3Roots buckets, Path scratch, FileTree uploads, HubSettings hub)
            throws IOException {
        this.roots = roots;
        this.buckets = buckets;
        this.scratch = scratch;
        this.uploads = uploads;
        this.hub = hub;
        RemoteSource.deleteLeftovers(scratch);
    }

    /**
     * Refuses a source that is misspelt, not allowed, or missing from the server. It does not use the network to look
     * for it.
     */
    public void check(String source) {
        switch (schemeOf(source)) {
            case "hf" -> {
                var unused = HubRepository.parse(source);
            }
            case "s3" -> buckets.check(source);
            default -> {
                try {
                    open(source, Progress.NONE).close();
                } catch (IOException e) {
                    throw WindrowException.from(e, "looking for '%s'".formatted(source));
                }
            }
        }
    }

    /** Opens a source, which the caller closes. */
    public Source open(String source, Progress progress) throws IOException {
        return switch (schemeOf(source)) {
            case "hf" -> HubSource.open(HubRepository.parse(source), new HubClient(hub, progress), scratch);
            case "s3" -> buckets.open(source, scratch);
            case "upload" -> upload(source, progress);
            default -> new LocalSource(source, roots.locate(source), roots, true, progress);
        };
    }

    private Source upload(String source, Progress progress) throws IOException {
        String[] parts = source.substring(UPLOAD.length()).split("/", 2);
        if (!parts[0].matches("[\\p{XDigit}-]{36}") || uploads.below(parts[0]).isAbsent()) {
            throw Source.invalid("There is no upload '%s'. It may have expired; send the files again."
                    .formatted(Wording.brief(parts[0])));
        }
        FileTree upload = uploads.below(parts[0]);
        String path = parts.length == 1 ? "" : parts[1].replaceFirst("/$", "");
        String name = path.isEmpty() ? "the upload" : path;
        if (upload.local().isPresent()) {
            ImportRoots root = new ImportRoots(List.of(upload.local().get()));
            return new LocalSource(name, root.locate(path), root, false, progress);
        }
        if (!path.isEmpty() && !isPlainPath(path)) {
            throw Source.invalid("'%s' is not a path in the upload. Leave out '.' and '..'.".formatted(path));
        }
        return new StoreSource(name, upload, path, scratch);
    }

    public static boolean isLocal(String source) {
        return source.startsWith(UPLOAD) || !SCHEME.matcher(source).lookingAt();
    }

    /** Whether a relative path has no empty name, {@code .} or {@code ..}, and so stays below where it starts. */
    public static boolean isPlainPath(String path) {
        return Stream.of(path.split("/", -1)).noneMatch(name -> name.matches("\\.{0,2}"));
    }

    /** The source's scheme, such as {@code hf}. It is empty for a path on the server. */
    private static String schemeOf(String source) {
        if (source.isBlank()) {
            throw Source.invalid("The source is empty. Name a file or folder on the server, or hf://owner/name.");
        }
        Matcher scheme = SCHEME.matcher(source);
        if (!scheme.lookingAt()) {
            return "";
        }
        if (!Set.of("hf", "s3", "upload").contains(scheme.group(1))) {
            throw Source.invalid(("This release cannot import from %s sources. Name a file or folder on the server,"
                            + " s3://bucket/prefix, hf://owner/name or table://database.name.")
                    .formatted(scheme.group()));
        }
        return scheme.group(1);
    }
}
