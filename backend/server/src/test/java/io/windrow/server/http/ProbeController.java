package io.windrow.server.http;

import io.swagger.v3.oas.annotations.Hidden;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Routes that exist only in tests, to reach each way in which a request can fail. */
@Hidden
@RestController
@RequestMapping("/api/v1/probe")
class ProbeController {
    enum Order {
        IN_TURN,
        AT_RANDOM
    }

    record Part(@Min(1) int partSize) {}

    record Probe(
            String name,
            @Min(1) int batchSize,
            @Nullable Boolean dropLast,
            @Nullable Order order,
            @Nullable List<Long> indices,
            @Nullable List<@Valid Part> parts,
            @Nullable JsonNode spec) {}

    final Semaphore endlessStreamsEnded = new Semaphore(0);

    @Needs(Role.ADMIN)
    @PostMapping
    Probe echo(@Valid @RequestBody Probe probe) {
        return probe;
    }

    @Needs(Role.ADMIN)
    @GetMapping("/rank")
    int rank(@RequestParam("world_size") @Min(1) int worldSize) {
        return worldSize;
    }

    @Needs(Role.ADMIN)
    @GetMapping("/names")
    Page<String> names(Paging paging) {
        return paging.pageByName(IntStream.range(0, 5).mapToObj(n -> "ü/" + n).toList(), name -> name);
    }

    @Needs(Role.ADMIN)
    @GetMapping("/busy")
    void busy() {
        throw new WindrowException(ErrorCode.BUSY, "Too much is in flight.");
    }

    @Needs(Role.ADMIN)
    @GetMapping("/broken")
    void broken(@RequestParam int after, @RequestParam boolean sized, HttpServletResponse response) throws IOException {
        response.setContentType("application/octet-stream");
        if (sized) {
            response.setContentLength(after + 10);
        }
        response.getOutputStream().write(new byte[after]);
        throw new EOFException("Connection reset by the store");
    }

    @Needs(Role.ADMIN)
    @GetMapping("/endless")
    void endless(HttpServletResponse response) throws IOException {
        try {
            while (true) {
                response.getOutputStream().write(new byte[65536]);
            }
        } finally {
            endlessStreamsEnded.release();
        }
    }
}
