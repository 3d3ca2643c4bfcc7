package io.windrow.engine.formats.source;

import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens the source that a request names. */
public final class Sources {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://");

    private final ImportRoots roots;
    private final Path scratch;
    private final HubSettings hub;

    /** Downloads go into {@code scratch}, a folder of this process alone. What a crash left in it is deleted. */
    public Sources(ImportRoots roots, Path scratch, HubSettings hub) throws IOException {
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
            var unused = roots.locate(source);
        }
    }

    /** The caller closes it. */
    public Source open(String source, Progress progress) throws IOException {
        return isHub(source)
                ? new HubSource(HubRepository.parse(source), new HubClient(hub, progress), scratch)
                : new LocalSource(source, roots, progress);
    }

    private static boolean isHub(String source) {
        if (source.isBlank()) {
            throw Source.invalid("The source is empty. Name a file or folder on the server, or hf://owner/name.");
        }
        Matcher scheme = SCHEME.matcher(source);
        if (!scheme.lookingAt()) {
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
