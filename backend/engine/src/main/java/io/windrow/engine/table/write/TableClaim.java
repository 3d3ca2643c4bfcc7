package io.windrow.engine.table.write;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.catalog.Tables;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.Path;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.FileStoreTable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A writer's claim on a table that it has created and not yet committed to. The writer keeps touching a heartbeat file
 * in the table's folder, so any process can tell a table that is being written from one that a crash left behind.
 */
public final class TableClaim implements AutoCloseable {
    /** The table option that tells apart the attempts of one job. */
    public static final String ATTEMPT_OPTION = "windrow.created-by-attempt";

    public static final String HEARTBEAT_FILE = "windrow-heartbeat";

    private static final Logger LOG = LoggerFactory.getLogger(TableClaim.class);
    private static final Duration BEAT = Duration.ofSeconds(5);
    private static final Duration ABANDONED_AFTER = Duration.ofSeconds(60);
    /** Held while a table is checked and then replaced, so that two writers in this process cannot interleave. */
    private static final Object REPLACING = new Object();

    private final Tables tables;
    private final TableName name;
    private final FileStoreTable table;
    private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "table-claim");
        thread.setDaemon(true);
        return thread;
    });

    private TableClaim(Tables tables, TableName name, FileStoreTable table) {
        this.tables = tables;
        this.name = name;
        this.table = table;
    }

    /** Creates the table. It replaces a table without a snapshot that an earlier attempt or a dead job left behind. */
    public static TableClaim create(Tables tables, TableName name, Schema schema) throws Exception {
        Catalog catalog = tables.catalog();
        Identifier identifier = Identifier.create(name.database(), name.name());
        synchronized (REPLACING) {
            FileStoreTable left = tables.existingOrUnborn(name);
            if (left != null) {
                if (!Tables.isUnborn(left) || isBeingWrittenByAnother(left, schema.options())) {
                    throw taken(name);
                }
                catalog.dropTable(identifier, true);
            }
            catalog.createDatabase(name.database(), true);
            try {
                catalog.createTable(identifier, schema, false);
            } catch (Catalog.TableAlreadyExistException e) {
                throw taken(name);
            }
            FileStoreTable table = (FileStoreTable) catalog.getTable(identifier);
            if (!sameOption(ATTEMPT_OPTION, table.options(), schema.options())) {
                throw taken(name);
            }
            TableClaim claim = new TableClaim(tables, name, table);
            claim.beat();
            var unused = claim.heart.scheduleWithFixedDelay(
                    claim::beat, BEAT.toMillis(), BEAT.toMillis(), TimeUnit.MILLISECONDS);
            return claim;
        }
    }

    public FileStoreTable table() {
        return table;
    }

    /** Stops the heartbeat, and drops the table unless it has a snapshot or another writer has replaced it. */
    @Override
    public void close() throws Exception {
        stopBeating();
        synchronized (REPLACING) {
            FileStoreTable current = tables.existingOrUnborn(name);
            if (current == null || !sameOption(ATTEMPT_OPTION, current.options(), table.options())) {
                return;
            }
            if (Tables.isUnborn(current)) {
                tables.catalog().dropTable(Identifier.create(name.database(), name.name()), true);
            } else {
                table.fileIO().deleteQuietly(heartbeat(table));
            }
        }
    }

    /** Waits for a running heartbeat, which could otherwise recreate the folder of a dropped table. */
    private synchronized void stopBeating() {
        heart.shutdown();
    }

    private synchronized void beat() {
        try {
            if (!heart.isShutdown() && table.fileIO().exists(table.location())) {
                table.fileIO().newOutputStream(heartbeat(table), true).close();
            }
        } catch (IOException e) {
            LOG.warn("Could not mark table {} as being written", name, e);
        }
    }

    private static boolean isBeingWrittenByAnother(FileStoreTable left, Map<String, String> ownOptions)
            throws IOException {
        if (sameOption(Tables.CREATED_BY_OPTION, left.options(), ownOptions)) {
            return false;
        }
        long lastSign = left.fileIO().exists(heartbeat(left))
                ? left.fileIO().getFileStatus(heartbeat(left)).getModificationTime()
                : Tables.schemaTime(left);
        return System.currentTimeMillis() - lastSign < ABANDONED_AFTER.toMillis();
    }

    private static boolean sameOption(String key, Map<String, String> left, Map<String, String> right) {
        return left.containsKey(key) && left.get(key).equals(right.get(key));
    }

    private static Path heartbeat(FileStoreTable table) {
        return new Path(table.location(), HEARTBEAT_FILE);
    }

    private static WindrowException taken(TableName name) {
        return new WindrowException(
                ErrorCode.CONFLICT,
                ("Another import is creating table '%s'. Wait until it ends (a minute at most, if its server was"
                                + " killed), or choose another name.")
                        .formatted(name));
    }
}
