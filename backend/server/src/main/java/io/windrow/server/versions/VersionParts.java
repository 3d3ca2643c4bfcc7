package io.windrow.server.versions;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.version.Engine;
import io.windrow.engine.version.Manifest;
import io.windrow.server.http.Ids;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which versions are made of which, and the manifests that the engine asks for to open them. */
@Component
class VersionParts implements VersionUser, Engine.Manifests {
    private final JdbcClient database;

    VersionParts(JdbcClient database) {
        this.database = database;
    }

    @Override
    public Optional<Manifest> find(String id) {
        return Optional.of(id)
                .filter(Ids.UUID_TEXT.asMatchPredicate())
                .flatMap(text -> database.sql("select manifest from version where id = ? and dataset_id is not null")
                        .param(UUID.fromString(text))
                        .query(String.class)
                        .optional())
                .map(Manifest::fromJson);
    }

    /** Call in the transaction that stores the version. */
    void record(UUID version, Manifest manifest) {
        for (String part : SpecRecords.orEmpty(manifest.learnt().uses())) {
            int stored = database.sql("insert into version_part select ?, id from version where id = ? for key share")
                    .params(version, UUID.fromString(part))
                    .update();
            if (stored == 0) {
                throw new WindrowException(
                        ErrorCode.CONFLICT,
                        "Version %s was deleted during the pin. Choose another part.".formatted(part));
            }
        }
    }

    @Override
    public Optional<String> userOf(UUID version) {
        return database.sql("select version_id from version_part where part_id = ? limit 1")
                .param(version)
                .query(UUID.class)
                .optional()
                .map(mixture -> "the mixture version " + mixture);
    }
}
