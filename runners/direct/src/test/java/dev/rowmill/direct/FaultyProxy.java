package dev.rowmill.direct;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes HTTP requests on to a port of this machine, counts them, and lets some go wrong. */
final class FaultyProxy implements AutoCloseable {
  enum Fate {
    PASS,
    /** It is denied, so nothing tries again. */
    DENY,
    SLOW_DOWN,
    DROP_HALFWAY,
    /** The server does it, and the client never hears. */
    LOSE_ANSWER
  }

  /** A request's line and headers. */
  record Request(String head) {
    boolean is(String regex) {
      return Pattern.compile("(?is)" + regex).matcher(head).lookingAt();
    }

    /** An upload's start and its parts change nothing that a reader sees. */
    boolean isChange() {
      return !is("GET|HEAD|POST \\S*\\?uploads|PUT \\S*partNumber");
    }
  }

  final List<Request> requests = Collections.synchronizedList(new ArrayList<>());
  volatile Function<Request, Fate> fate = request -> Fate.PASS;

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final int target;

  FaultyProxy(int target) throws IOException {
    this.target = target;
    inBackground(() -> {
      while (!listener.isClosed()) {
        Socket client = listener.accept();
        inBackground(() -> serve(client));
      }
    });
  }

  String endpoint() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void serve(Socket client) throws IOException {
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      AtomicBoolean losesAnswer = new AtomicBoolean();
      inBackground(() -> answer(server, client, losesAnswer));
      InputStream in = new BufferedInputStream(client.getInputStream());
      while (true) {
        Request request = new Request(head(in));
        requests.add(request);
        Fate chosen = fate.apply(request);
        Matcher length = Pattern.compile("(?i)\ncontent-length: *(\\d+)").matcher(request.head());
        int bytes = length.find() ? Integer.parseInt(length.group(1)) : 0;
        if (chosen == Fate.DENY || chosen == Fate.SLOW_DOWN) {
          in.skipNBytes(request.is(".*100-continue") ? 0 : bytes);
          refuse(client, chosen == Fate.DENY ? "403 AccessDenied" : "503 SlowDown");
          return;
        }
        losesAnswer.set(chosen == Fate.LOSE_ANSWER);
        server.getOutputStream().write(request.head().getBytes(ISO_8859_1));
        server
            .getOutputStream()
            .write(in.readNBytes(chosen == Fate.DROP_HALFWAY ? bytes / 2 : bytes));
        if (chosen == Fate.DROP_HALFWAY) {
          return;
        }
      }
    }
  }

  private static void answer(Socket server, Socket client, AtomicBoolean losesAnswer)
      throws IOException {
    try (client) {
      byte[] bytes = new byte[1 << 16];
      for (int count = server.getInputStream().read(bytes);
          count >= 0;
          count = server.getInputStream().read(bytes)) {
        if (losesAnswer.get()
            && !new String(bytes, 0, count, ISO_8859_1).startsWith("HTTP/1.1 100")) {
          return;
        }
        client.getOutputStream().write(bytes, 0, count);
      }
    }
  }

  private static void refuse(Socket client, String status) throws IOException {
    String body = "<Error><Code>" + status.substring(4) + "</Code></Error>";
    client
        .getOutputStream()
        .write(
            ("HTTP/1.1 "
                    + status
                    + "\r\nConnection: close\r\nContent-Length: "
                    + body.length()
                    + "\r\n\r\n"
                    + body)
                .getBytes(ISO_8859_1));
  }

  private static String head(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }

  private interface Connection {
    void run() throws IOException;
  }

  private static void inBackground(Connection connection) {
    Thread.ofPlatform()
        .daemon()
        .start(() -> {
          try {
            connection.run();
          } catch (IOException closed) {
            // Either side may end a connection.
          }
        });
  }
}
