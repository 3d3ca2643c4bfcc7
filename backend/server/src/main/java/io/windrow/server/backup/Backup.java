package io.windrow.server.backup;

import io.windrow.engine.table.storage.FileTree;
import io.windrow.server.versions.Pins;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.json.JsonMapper;

/** Writes a backup: the database as of one moment, and all warehouse files that its versions need. */
final class Backup {
    private static final Pattern POINTER = Pattern.compile("(.*/)?(snapshot/snapshot-\\d+|tag/tag-[^/]+)");
    // These hint files are skipped. Paimon rebuilds them, and a copied one could name a snapshot that the backup lacks.
    private static final Pattern HINT = Pattern.compile("(.*/)?snapshot/(LATEST|EARLIEST)");

    private final Connection connection;
    private final JdbcClient database;
    private final ZipOutputStream zip;

    private Backup(Connection connection, ZipOutputStream zip) {
        this.connection = connection;
        this.database = JdbcClient.create(new SingleConnectionDataSource(connection, true));
        this.zip = zip;
    }

    /** The file appears whole or not at all, and only its owner may read it. */
    static void write(DataSource source, @Nullable Path warehouse, Path file) throws IOException, SQLException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        Path unfinished = Files.createTempFile(folder, ".windrow-backup", ".part");
        try (Connection holder = source.getConnection()) {
            holdTags(holder);
            try (Connection connection = source.getConnection();
                    ZipOutputStream zip =
                            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(unfinished), 1 << 20))) {
                new Backup(connection, zip).fill(warehouse);
            }
            // This fails if the lock was lost on the way.
            holder.commit();
            FileTree.of(folder).take(unfinished, String.valueOf(file.getFileName()));
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    /**
     * Keeps servers from removing tags until the connection's transaction ends. The lock belongs to a transaction, not to
     * the session, which a pooler such as PgBouncer would hand on to another client with the lock still held.
     */
    private static void holdTags(Connection holder) throws SQLException {
        begin(holder, "read committed");
        try (Statement statement = holder.createStatement()) {
            statement.execute("select pg_advisory_xact_lock(" + Pins.TAG_RELEASE_LOCK + ")");
        }
    }

    private static void begin(Connection connection, String isolation) throws SQLException {
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            statement.execute("set transaction isolation level " + isolation);
            statement.execute("set local lock_timeout = '1min'");
            statement.execute("set local idle_in_transaction_session_timeout = 0");
        }
    }

    private void fill(@Nullable Path warehouse) throws IOException, SQLException {
        begin(connection, "repeatable read");
        String schema = database.sql(
                        "select version from flyway_schema_history where success order by installed_rank desc limit 1")
                .query(String.class)
                .single();
        Contents contents = new Contents(Contents.FORMAT, schema, Contents.tablesOf(database), warehouse != null);
        zip.putNextEntry(new ZipEntry(Contents.ENTRY));
        zip.write(JsonMapper.shared().writeValueAsBytes(contents));
        for (Map.Entry<String, String> table : contents.tables().entrySet()) {
            zip.putNextEntry(new ZipEntry(Contents.entryOf(table.getKey())));
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("copy \"%s\" (%s) to stdout".formatted(table.getKey(), table.getValue()), zip);
        }
        Predicate<String> isLaterPin = laterPins();
        connection.commit();
        if (warehouse != null) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            // Snapshots are copied first. Paimon writes data files before their snapshot, so the second pass finds them
            // all.
            copy(warehouse, path -> POINTER.matcher(path).matches() && !isLaterPin.test(path));
            copy(
                    warehouse,
                    path -> !POINTER.matcher(path).matches()
                            && !HINT.matcher(path).matches());
        }
    }

    /** Matches this installation's tags that were made after the dump. A restored server would never remove them. */
    private Predicate<String> laterPins() {
        String own = Pins.tagPrefix(
                database.sql("select id from installation").query(UUID.class).single());
        Set<@Nullable String> recorded =
                database.sql("select name from pin_tag").query(String.class).set();
        return path -> {
            String tag = path.replaceFirst(".*/tag-", "");
            return tag.startsWith(own) && !recorded.contains(tag);
        };
    }

    private void copy(Path warehouse, Predicate<String> wanted) throws IOException {
        Files.walkFileTree(
                warehouse, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                        String path = warehouse.relativize(file).toString();
                        if (wanted.test(path)) {
                            try (InputStream in = Files.newInputStream(file)) {
                                zip.putNextEntry(new ZipEntry(Contents.WAREHOUSE + path));
                                in.transferTo(zip);
                            } catch (NoSuchFileException e) {
                                return visitFileFailed(file, e);
                            }
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    /** A file that vanishes was a failed import's, or a temporary one. */
                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                        return failure instanceof NoSuchFileException
                                ? FileVisitResult.CONTINUE
                                : super.visitFileFailed(file, failure);
                    }
                });
    }
}
