package io.windrow.engine.formats.source;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One commit of a dataset on the Hugging Face Hub. Files are downloaded only when they are asked for. */
final class HubSource extends RemoteSource {
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]*)>[^,]*;\\s*rel=\"?next\\b");

    private final HubRepository repository;
    private final HubClient client;
    private final String commit;

    private record Page(JsonNode body, @Nullable URI next) {}

    HubSource(HubRepository repository, HubClient client, Path scratch) {
        super(scratch);
        this.repository = repository;
        this.client = client;
        // A branch may move during a long import, so every further request names the commit.
        this.commit =
                page(client.uri(repository.revisionPath())).body().path("sha").asString("");
        if (commit.isEmpty()) {
            throw notTheHub();
        }
        list();
    }

    @Override
    public String name() {
        return repository.source();
    }

    @Override
    String fixForMissingFile() {
        return "Name a revision that has it.";
    }

    private void list() {
        Set<URI> seen = new HashSet<>();
        URI next = client.uri(repository.treePath(commit));
        while (next != null) {
            Page page = page(next);
            if (!seen.add(next) || !page.body().isArray()) {
                throw notTheHub();
            }
            for (JsonNode item : page.body()) {
                if (item.path("type").asString("").equals("file")) {
                    SourceFile file = new SourceFile(
                            item.path("path").asString(""), item.path("size").asLong(0));
                    String sha256 = item.path("lfs").path("oid").asString("");
                    offer(
                            file,
                            target -> new HubDownload(client, file, sha256.matches("\\p{XDigit}{64}") ? sha256 : null)
                                    .run(client.uri(repository.filePath(commit, file.path())), target));
                }
            }
            next = page.next();
        }
    }

    private Page page(URI uri) {
        return client.get(uri, "'%s'".formatted(name()), () -> 0, answer -> {
            try (InputStream in = answer.getInputStream()) {
                return new Page(JsonMapper.shared().readTree(in), nextPage(uri, answer));
            } catch (JacksonException e) {
                throw new IOException("its answer was cut short or is not JSON", e);
            }
        });
    }

    private static @Nullable URI nextPage(URI uri, HttpURLConnection answer) throws IOException {
        for (int i = 0; answer.getHeaderField(i) != null; i++) {
            Matcher link = NEXT_PAGE.matcher(answer.getHeaderField(i));
            if ("Link".equalsIgnoreCase(answer.getHeaderFieldKey(i)) && link.find()) {
                return HubClient.resolve(uri, link.group(1));
            }
        }
        return null;
    }

    private RuntimeException notTheHub() {
        return Source.invalid("The answer for '%s' is not what the Hub's API gives. Check the server's HF_ENDPOINT."
                .formatted(name()));
    }
}
