package io.windrow.server.backup;

import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The first entry of a backup, which is a zip file. Each table follows in PostgreSQL's COPY format, then the warehouse.
 *
 * @param schema the last migration that the database had
 * @param tables each with its columns, quoted and separated by commas
 */
record Contents(int format, String schema, Map<String, String> tables, boolean hasWarehouse) {
    static final int FORMAT = 1;
    static final String ENTRY = "backup.json";
    static final String WAREHOUSE = "warehouse/";

    static String entryOf(String table) {
        return "database/" + table + ".tsv";
    }

    /** Windrow's tables with their columns. The oldest comes first, so each table follows those that it refers to. */
    static Map<String, String> tablesOf(JdbcClient database) {
        Map<String, String> tables = new LinkedHashMap<>();
        database.sql("""
                        select relname, string_agg(quote_ident(attname), ', ' order by attnum)
                        from pg_class c join pg_attribute on attrelid = c.oid and attnum > 0 and not attisdropped
                        where relkind = 'r' and relnamespace = current_schema()::regnamespace
                          and relname not in ('flyway_schema_history', 'browser_session') and relname !~ '^paimon_'
                        group by c.oid order by c.oid""").query(row -> {
            tables.put(row.getString(1), row.getString(2));
        });
        return tables;
    }
}
