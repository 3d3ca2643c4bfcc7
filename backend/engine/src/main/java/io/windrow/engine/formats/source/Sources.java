package io.windrow.engine.formats.source;

import io.windrow.engine.job.Progress;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens the source that a request names. */
public final class Sources {
    public static final String UPLOAD = "upload://";

    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://");

    private final ImportRoots roots;
    private final Path scratch;
    private final Path uploads;
    private final HubSettings hub;

    /** Downloads go into {@code scratch}, a folder of this process alone. What a crash left in it is deleted. */
    public Sources(ImportRoots roots, Path scratch, Path uploads, HubSettings hub) throws IOException {
        this.uploads = uploads;
        this.roots = roots;
        this.scratch = scratch;
        this.hub = hub;
        HubSource.deleteLeftovers(scratch);
    }

    /** Refuses a source that is misspelt, absent or not allowed, without using the network. */
    public void check(String source) {
        if (isHub(source)) {
            var unused = HubRepository.parse(source);
        } else {
            var unused = local(source, Progress.NONE);
        }
    }

    /** The caller closes it. */
    public Source open(String source, Progress progress) throws IOException {
        return isHub(source)
                ? new HubSource(HubRepository.parse(source), new HubClient(hub, progress), scratch)
                : local(source, progress);
    }

    private Source local(String source, Progress progress) {
        if (!source.startsWith(UPLOAD)) {
            return new LocalSource(source, roots.locate(source), roots, progress);
        }
        String[] parts = source.substring(UPLOAD.length()).split("/", 2);
        if (!parts[0].matches("[\\p{XDigit}-]{36}") || !Files.isDirectory(uploads.resolve(parts[0]))) {
            throw Source.invalid("There is no upload '%s'. Uploads expire after a day; send the files again."
                    .formatted(Wording.brief(parts[0])));
        }
        ImportRoots upload = new ImportRoots(List.of(uploads.resolve(parts[0])));
        String path = parts.length == 1 ? "" : parts[1];
        return new LocalSource(path.isEmpty() ? "the upload" : path, upload.locate(path), upload, progress);
    }

    public static boolean isLocal(String source) {
        return source.startsWith(UPLOAD) || !SCHEME.matcher(source).lookingAt();
    }

    private static boolean isHub(String source) {
        if (source.isBlank()) {
            throw Source.invalid("The source is empty. Name a file or folder on the server, or hf://owner/name.");
        }
        Matcher scheme = SCHEME.matcher(source);
        if (!scheme.lookingAt() || source.startsWith(UPLOAD)) {
            return false;
        }
        if (scheme.group(1).equals("hf")) {
            return true;
        }
        throw Source.invalid(("This release cannot import from %s sources. Name a file or folder on the server,"
                        + " hf://owner/name or table://database.name.")
                .formatted(scheme.group()));
    }
}
