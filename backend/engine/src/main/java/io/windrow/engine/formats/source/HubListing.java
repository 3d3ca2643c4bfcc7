package io.windrow.engine.formats.source;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.http.Header;
import org.apache.http.HttpResponse;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Asks the Hub's API which commit a revision is, and which files a commit has. */
record HubListing(HubRepository repository, HubClient client) {
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]*)>[^,]*;\\s*rel=\"?next\\b");

    /**
     * A file of a commit.
     *
     * @param file with its path below the folder that was asked for
     * @param fullPath in the repository
     * @param sha256 listed for large files only
     */
    record Listed(
            SourceFile file, String fullPath, @Nullable String sha256) {}

    private record Page(JsonNode body, @Nullable URI next) {}

    String commit(String revision) {
        URI uri = client.uri(repository.revisionPath(revision));
        return commitIn(client.get(uri, quotedName(), () -> 0, answer -> page(uri, answer)));
    }

    Optional<String> findCommit(String revision) {
        return findPage(client.uri(repository.revisionPath(revision))).map(this::commitIn);
    }

    private String commitIn(Page page) {
        String commit = page.body().path("sha").asString("");
        if (commit.isEmpty()) {
            throw notTheHub();
        }
        return commit;
    }

    /** All files below a path, or the file that the path names. Empty if there is no such path. */
    List<Listed> files(String commit, String path) {
        List<Listed> below = list(commit, path, true);
        if (!below.isEmpty() || path.isEmpty()) {
            return below;
        }
        // The API lists only folders, so a file is looked for in its own.
        return list(commit, path.substring(0, Math.max(0, path.lastIndexOf('/'))), false).stream()
                .filter(listed -> listed.fullPath().equals(path))
                .toList();
    }

    private List<Listed> list(String commit, String folder, boolean recursive) {
        String prefix = folder.isEmpty() ? "" : folder + "/";
        List<Listed> files = new ArrayList<>();
        Set<URI> seen = new HashSet<>();
        Page page = findPage(client.uri(repository.treePath(commit, folder, recursive)))
                .orElse(null);
        while (page != null) {
            URI next = page.next();
            if (!page.body().isArray() || !seen.add(next)) {
                throw notTheHub();
            }
            for (JsonNode item : page.body()) {
                String path = item.path("path").asString("");
                if (item.path("type").asString("").equals("file") && path.startsWith(prefix)) {
                    String sha256 = item.path("lfs").path("oid").asString("");
                    files.add(new Listed(
                            new SourceFile(
                                    path.substring(prefix.length()),
                                    item.path("size").asLong(0)),
                            path,
                            sha256.matches("\\p{XDigit}{64}") ? sha256 : null));
                }
            }
            page = next == null ? null : client.get(next, quotedName(), () -> 0, answer -> page(next, answer));
        }
        return files;
    }

    private Optional<Page> findPage(URI uri) {
        return client.find(uri, quotedName(), answer -> page(uri, answer));
    }

    private Page page(URI uri, HttpResponse answer) throws IOException {
        try {
            return new Page(JsonMapper.shared().readTree(answer.getEntity().getContent()), nextPage(uri, answer));
        } catch (JacksonException e) {
            throw new IOException("its answer was cut short or is not JSON", e);
        }
    }

    private @Nullable URI nextPage(URI uri, HttpResponse answer) throws IOException {
        for (Header header : answer.getHeaders("Link")) {
            Matcher link = NEXT_PAGE.matcher(header.getValue());
            if (link.find()) {
                URI next = HubClient.resolve(uri, link.group(1));
                // A mirror passes on the Hub's own link. Its cursor is good at the mirror too.
                return client.isBelowEndpoint(next) && !link.group(1).startsWith("?")
                        ? next
                        : HubClient.resolve(uri, uri.getRawPath() + "?" + next.getRawQuery());
            }
        }
        return null;
    }

    private String quotedName() {
        return "'%s'".formatted(repository.source());
    }

    private RuntimeException notTheHub() {
        return Source.invalid("The answer for %s is not what the Hub's API gives. Check the server's HF_ENDPOINT."
                .formatted(quotedName()));
    }
}
