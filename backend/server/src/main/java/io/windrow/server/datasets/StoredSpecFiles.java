package io.windrow.server.datasets;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.SpecFiles;
import io.windrow.engine.value.Digest;
import io.windrow.server.http.Clock;
import io.windrow.server.settings.WindrowSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps the files of specs in the database, so that a version outlives the file that it was pinned with. */
@Component
class StoredSpecFiles implements SpecFiles {
    private static final long MOST_BYTES = 64 << 20;

    private final SpecFileRepository repository;
    private final Sources sources;
    private final Duration retention;

    StoredSpecFiles(SpecFileRepository repository, Sources sources, WindrowSettings settings) {
        this.retention = settings.retention().tokenizers();
        this.repository = repository;
        this.sources = sources;
    }

    @Override
    public Optional<String> store(String name, String nameInFolder) {
        try (Source source = sources.open(name, Progress.NONE)) {
            List<SourceFile> files = source.files();
            SourceFile file = files.stream()
                    .filter(each -> files.size() == 1 || each.path().equals(nameInFolder))
                    .findAny()
                    .orElseThrow(() -> Source.invalid(
                            "'%s' has no %s. Name that file, or its folder.".formatted(name, nameInFolder)));
            if (file.bytes() > MOST_BYTES) {
                throw new WindrowException(
                        ErrorCode.TOO_LARGE,
                        "'%s' has %d bytes, and a %s can have %d. Check that it is the right file."
                                .formatted(name, file.bytes(), nameInFolder, MOST_BYTES));
            }
            byte[] content = Files.readAllBytes(source.fetch(file.path()));
            String reference = PREFIX + Digest.ofBytes(content);
            if (repository.markUsed(reference) == 0) {
                repository.insertIfAbsent(reference, content);
            }
            return Optional.of(reference);
        } catch (IOException e) {
            throw WindrowException.from(e, "reading '%s'".formatted(name));
        }
    }

    @Override
    public Optional<byte[]> load(String reference) {
        repository.markUsed(reference);
        return repository.findById(reference).map(SpecFileRow::content);
    }

    @Scheduled(initialDelayString = "1m", fixedDelayString = "1h")
    void expire() {
        repository.deleteUnnamedAndUnusedSince(Clock.now().minus(retention));
    }
}
