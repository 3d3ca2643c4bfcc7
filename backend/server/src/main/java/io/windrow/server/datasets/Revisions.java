package io.windrow.server.datasets;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Keeps every saved definition. */
@Component
class Revisions {
    private final JdbcClient database;

    Revisions(JdbcClient database) {
        this.database = database;
    }

    /** Call in the transaction that saved the dataset, once that is flushed. */
    void record(Dataset dataset, @Nullable String author) {
        database.sql(
                        "insert into dataset_revision select id, revision, kind, spec, description, :author, updated_at from dataset where id = :id")
                .param("author", author)
                .param("id", dataset.id())
                .update();
    }

    List<Revision> list(Dataset dataset, long before, int count) {
        return database.sql(
                        "select * from dataset_revision where dataset_id = ? and revision < ? order by revision desc limit ?")
                .params(dataset.id(), before, count)
                .query(Revisions::read)
                .list();
    }

    Revision get(Dataset dataset, long revision) {
        return database.sql("select * from dataset_revision where dataset_id = ? and revision = ?")
                .params(dataset.id(), revision)
                .query(Revisions::read)
                .optional()
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        "Dataset '%s' has no revision %d. Choose one from 1 to %d."
                                .formatted(dataset.name(), revision, dataset.revision())));
    }

    private static Revision read(ResultSet row, int number) throws SQLException {
        return new Revision(
                row.getLong("revision"),
                row.getString("kind"),
                JsonMapper.shared().readTree(row.getString("spec")),
                row.getString("description"),
                row.getString("author"),
                row.getObject("created_at", OffsetDateTime.class).toInstant());
    }
}
