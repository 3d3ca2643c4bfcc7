package io.windrow.engine.formats.source;

import io.windrow.engine.cache.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One commit of a dataset on the Hugging Face Hub. Files are downloaded only when they are asked for. */
final class HubSource implements Source {
    private static final Logger LOG = LoggerFactory.getLogger(HubSource.class);
    private static final String FOLDER_PREFIX = "hub-";
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]*)>[^,]*;\\s*rel=\"?next\\b");

    private final HubRepository repository;
    private final HubClient client;
    private final String commit;
    private final Map<String, Entry> entries = new HashMap<>();
    private final Path folder;

    /** Stored under its number, so that no name from the Hub becomes a local path. */
    private static final class Entry {
        final SourceFile file;
        final @Nullable String sha256;
        final int number;
        boolean downloaded;

        Entry(SourceFile file, @Nullable String sha256, int number) {
            this.file = file;
            this.sha256 = sha256;
            this.number = number;
        }
    }

    private record Page(JsonNode body, @Nullable URI next) {}

    HubSource(HubRepository repository, HubClient client, Path scratch) throws IOException {
        this.repository = repository;
        this.client = client;
        // A branch may move during a long import, so every further request names the commit.
        this.commit =
                page(client.uri(repository.revisionPath())).body().path("sha").asString("");
        if (commit.isEmpty()) {
            throw notTheHub();
        }
        list();
        this.folder = Files.createTempDirectory(Files.createDirectories(scratch), FOLDER_PREFIX);
    }

    static void deleteLeftovers(Path scratch) throws IOException {
        if (Files.isDirectory(scratch)) {
            try (DirectoryStream<Path> folders = Files.newDirectoryStream(scratch, FOLDER_PREFIX + "*")) {
                folders.forEach(HubSource::delete);
            }
        }
    }

    @Override
    public String name() {
        return repository.source();
    }

    @Override
    public List<SourceFile> files() {
        return entries.values().stream()
                .map(entry -> entry.file)
                .filter(file -> !("/" + file.path()).contains("/."))
                .sorted()
                .toList();
    }

    @Override
    public boolean exists(String path) {
        return entries.containsKey(path);
    }

    @Override
    public Path fetch(String path) throws IOException {
        Entry entry = entries.get(path);
        if (entry == null) {
            throw Source.invalid("'%s' has no file '%s'. Name a revision that has it.".formatted(name(), path));
        }
        synchronized (entry) {
            if (!entry.downloaded) {
                new HubDownload(client, entry.file, entry.sha256)
                        .run(client.uri(repository.filePath(commit, path)), local(entry));
                entry.downloaded = true;
            }
        }
        LfsPointer.refuse(local(entry), path);
        return local(entry);
    }

    @Override
    public void release(String path) throws IOException {
        Entry entry = entries.get(path);
        if (entry != null) {
            synchronized (entry) {
                entry.downloaded = false;
                Files.deleteIfExists(local(entry));
            }
        }
    }

    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public void close() {
        delete(folder);
    }

    private Path local(Entry entry) {
        String extension = entry.file.extension();
        return folder.resolve(entry.number + (extension.matches("[a-z0-9]{1,10}") ? "." + extension : ""));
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
                    entries.putIfAbsent(
                            file.path(),
                            new Entry(file, sha256.matches("\\p{XDigit}{64}") ? sha256 : null, entries.size()));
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

    private static void delete(Path folder) {
        try {
            Folders.delete(folder);
        } catch (IOException e) {
            LOG.warn("Could not delete the downloads in {}", folder, e);
        }
    }
}
