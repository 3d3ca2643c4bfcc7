package io.windrow.server.http;

import io.windrow.engine.error.ErrorCode;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Writes a problem document in place of Tomcat's HTML page, for requests that never reach Spring. */
final class ProblemReportValve extends ErrorReportValve {
    private final JsonMapper json;

    ProblemReportValve(JsonMapper json) {
        this.json = json;
    }

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        int status = response.getStatus();
        if (status < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        ErrorCode code = RequestFailures.codeOf(status);
        String reason = failure == null ? response.getMessage() : failure.getMessage();
        String detail = code == ErrorCode.INTERNAL
                ? "Windrow failed while answering. The server's log has the cause."
                : "The request was refused%s. Check its method, its headers and the percent-encoding of its URL."
                        .formatted(reason == null || reason.isBlank() ? "" : ": " + reason.strip());
        try {
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            response.setCharacterEncoding("UTF-8");
            Writer writer = response.getReporter();
            if (writer != null) {
                writer.write(json.writeValueAsString(Problem.of(status, code.name(), detail, List.of())));
                response.finishResponse();
            }
        } catch (IOException e) {
            getContainer().getLogger().debug("The client left before its error was sent", e);
        }
    }
}
