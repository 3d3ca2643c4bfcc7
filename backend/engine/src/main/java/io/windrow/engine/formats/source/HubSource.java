package io.windrow.engine.formats.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One commit of a dataset on the Hugging Face Hub, or a part of it. Files are downloaded only when they are asked for. */
final class HubSource extends RemoteSource {
    private static final String LEROBOT_TAG = "v3.0";
    private static final String LEROBOT_INFO = "meta/info.json";

    private final HubRepository repository;
    private final HubClient client;

    /** A branch may move during a long import, so every further request names the commit. */
    private record Commit(String id, List<HubListing.Listed> files) {
        static Commit of(HubListing hub, String id, String path) {
            return new Commit(id, hub.files(id, path));
        }
    }

    /** Lists the files. The source closes its client. */
    static HubSource open(HubRepository repository, HubClient client, Path scratch) {
        try {
            return new HubSource(repository, client, scratch);
        } catch (RuntimeException e) {
            client.close();
            throw e;
        }
    }

    private HubSource(HubRepository repository, HubClient client, Path scratch) {
        super(scratch);
        this.client = client;
        this.repository = repository;
        HubListing hub = new HubListing(repository, client);
        String revision = repository.revision();
        Commit commit = revision == null ? usual(hub, repository) : named(hub, revision, repository.path());
        if (commit.files().isEmpty()) {
            throw Source.invalid(
                    "There is nothing at '%s'. Check the path, which comes after any @revision and has no wildcards."
                            .formatted(repository.source()));
        }
        for (HubListing.Listed listed : commit.files()) {
            offer(
                    listed.file(),
                    target -> new HubDownload(client, listed.file(), listed.sha256())
                            .run(client.uri(repository.filePath(commit.id(), listed.fullPath())), target));
        }
    }

    /**
     * The commit to read if the source names no revision: {@code main}, or for a LeRobot dataset the tag that LeRobot
     * reads.
     */
    private static Commit usual(HubListing hub, HubRepository repository) {
        String main = hub.commit("main");
        Optional<Commit> tagged = (repository.isModel() ? Optional.<String>empty() : hub.findCommit(LEROBOT_TAG))
                .filter(id -> !id.equals(main))
                .map(id -> Commit.of(hub, id, repository.path()))
                .filter(commit -> commit.files().stream()
                        .anyMatch(listed -> listed.file().path().equals(LEROBOT_INFO)));
        if (tagged.isEmpty()) {
            return Commit.of(hub, main, repository.path());
        }
        hub.client()
                .progress()
                .warn(
                        "LEROBOT_TAG",
                        "'%s' was read at its tag %s, as LeRobot reads it. Its main branch is another commit; for that, write hf://%s@main."
                                .formatted(repository.source(), LEROBOT_TAG, repository.id()));
        return tagged.get();
    }

    /** In {@code @fix/timestamps}, the second name is a folder if there is a revision {@code fix}, and else part of the branch's. */
    private static Commit named(HubListing hub, String revision, String path) {
        if (path.isEmpty()) {
            return Commit.of(hub, hub.commit(revision), "");
        }
        return hub.findCommit(revision)
                .map(id -> Commit.of(hub, id, path))
                .orElseGet(() -> Commit.of(hub, hub.commit(revision + "/" + path), ""));
    }

    @Override
    public void close() {
        client.close();
        super.close();
    }

    @Override
    public String name() {
        return repository.source();
    }

    @Override
    String fixForMissingFile() {
        return "Name a revision that has it.";
    }
}
