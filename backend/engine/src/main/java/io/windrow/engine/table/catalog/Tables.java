package io.windrow.engine.table.catalog;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.CatalogFailures;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.value.Wording;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.Table;
import org.apache.paimon.tag.Tag;
import org.jspecify.annotations.Nullable;

/**
 * Looks tables up in Paimon's catalog. A table is "unborn" from when an import creates it until that import commits,
 * and counts as absent in that time.
 */
public record Tables(Catalog catalog) {
    /** The table option that holds the id of the import job that created the table. */
    public static final String CREATED_BY_OPTION = "windrow.created-by";

    /** Tags and branches become file names. */
    private static final Pattern TAG_OR_BRANCH = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.:@+ -]{0,119}");

    public List<String> databases() {
        try {
            return catalog.listDatabases();
        } catch (RuntimeException e) {
            throw CatalogFailures.explain(e, "its list of databases");
        }
    }

    /** A table to read, as it is now. Empty if it is absent, unborn, or not a data table. */
    public Optional<FileStoreTable> find(TableName name, String branch) {
        if (!isTagOrBranchName(branch) || name.database().equals(Catalog.SYSTEM_DATABASE_NAME)) {
            return Optional.empty();
        }
        boolean main = branch.equals(SnapshotRef.MAIN_BRANCH);
        return get(name, main ? null : branch) instanceof FileStoreTable table && !(main && isUnborn(table))
                ? Optional.of(table)
                : Optional.empty();
    }

    /** Like {@link #find}, but fails with {@code NOT_FOUND}. */
    public FileStoreTable load(TableName name, String branch) {
        return find(name, branch)
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.NOT_FOUND,
                        branch.equals(SnapshotRef.MAIN_BRANCH)
                                ? "There is no table '%s'. Import it, or choose one from the list of tables."
                                        .formatted(name)
                                : "There is no table '%s' with a branch '%s'. Check both names."
                                        .formatted(name, Wording.brief(branch))));
    }

    /** A table that an import names, or null if it is absent or unborn. Fails if it is not a data table. */
    public @Nullable FileStoreTable existing(TableName name) {
        FileStoreTable table = existingOrUnborn(name);
        return table == null || isUnborn(table) ? null : table;
    }

    public @Nullable FileStoreTable existingOrUnborn(TableName name) {
        Table table = get(name, null);
        if (table == null || table instanceof FileStoreTable) {
            return (FileStoreTable) table;
        }
        throw new WindrowException(
                ErrorCode.INVALID_REQUEST, "'%s' is not a Paimon data table. Name another table.".formatted(name));
    }

    private @Nullable Table get(TableName name, @Nullable String branch) {
        try {
            return catalog.getTable(new Identifier(name.database(), name.name(), branch));
        } catch (Catalog.TableNotExistException e) {
            return null;
        } catch (RuntimeException e) {
            throw CatalogFailures.explain(e, "table '" + name + "'");
        }
    }

    public static boolean isUnborn(FileStoreTable table) {
        return table.options().containsKey(CREATED_BY_OPTION)
                && table.latestSnapshot().isEmpty();
    }

    public static boolean isTagOrBranchName(String name) {
        return TAG_OR_BRANCH.matcher(name).matches();
    }

    public static Optional<Tag> tag(FileStoreTable table, String name) {
        return isTagOrBranchName(name) ? table.tagManager().get(name) : Optional.empty();
    }

    /** When the schema was written. It comes from the schema's file, because a REST catalog gives the current time. */
    public static long schemaTime(FileStoreTable table) {
        return table.schemaManager().schema(table.schema().id()).timeMillis();
    }
}
