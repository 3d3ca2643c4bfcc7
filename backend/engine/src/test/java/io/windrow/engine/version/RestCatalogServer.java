package io.windrow.engine.version;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.catalog.RenamingSnapshotCommit;
import org.apache.paimon.operation.Lock;
import org.apache.paimon.options.Options;
import org.apache.paimon.rest.RESTApi;
import org.apache.paimon.rest.requests.AlterTableRequest;
import org.apache.paimon.rest.requests.CommitTableRequest;
import org.apache.paimon.rest.requests.CreateDatabaseRequest;
import org.apache.paimon.rest.requests.CreateTableRequest;
import org.apache.paimon.rest.responses.AuthTableQueryResponse;
import org.apache.paimon.rest.responses.CommitTableResponse;
import org.apache.paimon.rest.responses.ConfigResponse;
import org.apache.paimon.rest.responses.ErrorResponse;
import org.apache.paimon.rest.responses.GetTableResponse;
import org.apache.paimon.rest.responses.GetTableSnapshotResponse;
import org.apache.paimon.rest.responses.ListDatabasesResponse;
import org.apache.paimon.rest.responses.ListTablesResponse;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.TableSnapshot;

/** Speaks Paimon's REST protocol over a filesystem catalog, since Paimon publishes a client for it but no server. */
final class RestCatalogServer implements AutoCloseable {
    private static final String TOKEN = "token-of-the-catalog";

    volatile AuthTableQueryResponse rules = new AuthTableQueryResponse(null, null);
    volatile int failure;

    private final Catalog catalog;
    private final HttpServer server;

    RestCatalogServer(Path warehouse) throws IOException {
        catalog = CatalogFactory.createCatalog(CatalogContext.create(
                Options.fromMap(Map.of("warehouse", warehouse.toString(), "cache-enabled", "false"))));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/v1/", this::serve);
        server.start();
    }

    Map<String, String> options() {
        return Map.of(
                "metastore",
                "rest",
                "uri",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "warehouse",
                "lake",
                "token.provider",
                "bear",
                "token",
                TOKEN);
    }

    private void serve(HttpExchange exchange) throws IOException {
        Object answer;
        try {
            answer = !exchange.getRequestHeaders().getFirst("Authorization").equals("Bearer " + TOKEN)
                    ? new ErrorResponse(null, null, "Unknown token", 401)
                    : failure != 0
                            ? new ErrorResponse("TABLE", "t", "Refused", failure)
                            : answer(
                                    exchange.getRequestMethod(),
                                    exchange.getRequestURI().getPath().split("/", -1),
                                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        } catch (Catalog.TableNotExistException e) {
            answer = new ErrorResponse("TABLE", "", e.getMessage(), 404);
        } catch (Catalog.TableAlreadyExistException | Catalog.DatabaseAlreadyExistException e) {
            answer = new ErrorResponse("TABLE", "", e.getMessage(), 409);
        } catch (Exception e) {
            answer = new ErrorResponse(null, null, e.toString(), 500);
        }
        byte[] body = RESTApi.toJson(answer).getBytes(UTF_8);
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(answer instanceof ErrorResponse error ? error.getCode() : 200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    /** The path is {@code /v1/lake/databases/DATABASE/tables/TABLE/ACTION}, or its start. */
    private Object answer(String method, String[] path, String body) throws Exception {
        switch (method + " " + path.length) {
            case "GET 3" -> {
                return new ConfigResponse(Map.of("prefix", "lake"), Map.of());
            }
            case "GET 4" -> {
                return new ListDatabasesResponse(catalog.listDatabases());
            }
            case "GET 6" -> {
                return new ListTablesResponse(catalog.listTables(path[4]));
            }
            case "POST 4" ->
                catalog.createDatabase(
                        RESTApi.fromJson(body, CreateDatabaseRequest.class).getName(), false);
            case "POST 6" -> {
                CreateTableRequest request = RESTApi.fromJson(body, CreateTableRequest.class);
                catalog.createTable(request.getIdentifier(), request.getSchema(), false);
            }
            case "POST 7" ->
                catalog.alterTable(
                        Identifier.create(path[4], path[6]),
                        RESTApi.fromJson(body, AlterTableRequest.class).getChanges(),
                        false);
            case "DELETE 7" -> catalog.dropTable(Identifier.create(path[4], path[6]), false);
            default -> {
                return about((FileStoreTable) catalog.getTable(Identifier.create(path[4], path[6])), path, body);
            }
        }
        return Map.of();
    }

    private Object about(FileStoreTable table, String[] path, String body) throws Exception {
        return switch (path.length == 7 ? "" : path[7]) {
            case "" ->
                new GetTableResponse(
                        table.uuid(),
                        path[4],
                        path[6],
                        table.location().toString(),
                        false,
                        table.schema().id(),
                        table.schema().toSchema(),
                        "owner",
                        0,
                        "owner",
                        0,
                        "owner");
            case "auth" -> rules;
            case "snapshot" ->
                table.latestSnapshot()
                        .<Object>map(latest -> new GetTableSnapshotResponse(new TableSnapshot(latest, 0, 0, 0, 0)))
                        .orElse(new ErrorResponse("SNAPSHOT", path[6], "None yet", 404));
            case "commit" ->
                new CommitTableResponse(new RenamingSnapshotCommit(table.snapshotManager(), Lock.empty())
                        .commit(
                                null,
                                RESTApi.fromJson(body, CommitTableRequest.class).getSnapshot(),
                                "main",
                                List.of()));
            default -> new ErrorResponse(null, null, path[7] + " is not served", 501);
        };
    }

    @Override
    public void close() throws Exception {
        server.stop(0);
        catalog.close();
    }
}
