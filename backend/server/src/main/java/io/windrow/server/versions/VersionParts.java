package io.windrow.server.versions;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Manifest;
import io.windrow.server.http.Ids;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Records which versions a mixture is made of, and finds their manifests for the engine. */
@Component
class VersionParts implements VersionUser, Engine.Manifests {
    private final VersionPartRepository repository;
    private final VersionRepository versions;

    VersionParts(VersionPartRepository repository, VersionRepository versions) {
        this.repository = repository;
        this.versions = versions;
    }

    @Override
    public Optional<Manifest> find(String id) {
        return Optional.of(id)
                .filter(Ids.UUID_TEXT.asMatchPredicate())
                .map(UUID::fromString)
                .flatMap(versions::findById)
                .filter(row -> row.datasetId() != null)
                .map(VersionRow::manifest);
    }

    /** Call in the transaction that stores the version. */
    void record(UUID version, Manifest manifest) {
        for (String part : SpecRecords.orEmpty(manifest.learnt().uses())) {
            UUID id = UUID.fromString(part);
            if (versions.hold(id).isEmpty()) {
                throw new WindrowException(
                        ErrorCode.CONFLICT,
                        "Version %s was deleted during the pin. Choose another part.".formatted(id));
            }
            repository.saveAndFlush(new VersionPartRow(version, id));
        }
    }

    @Override
    public Optional<String> userOf(UUID version) {
        return repository.findFirstByPartId(version).map(row -> "the mixture version " + row.versionId());
    }
}
