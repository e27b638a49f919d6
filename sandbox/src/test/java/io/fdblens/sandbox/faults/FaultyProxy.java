package io.fdblens.sandbox.faults;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.fdblens.engine.LocalClickHouse;
import io.fdblens.testing.TestingProxy;
import io.fdblens.testing.TestingProxy.Reply;
import io.fdblens.testing.TestingProxy.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Stands between an ingester and a local ClickHouse, and does to inserts what a plan says. */
final class FaultyProxy implements AutoCloseable {
  /** About how long an insert takes. */
  private static final int WORK_MILLIS = 60;

  final Multiset<String> inserts = ConcurrentHashMultiset.create();
  final Multiset<String> takenByStaleCopy = ConcurrentHashMultiset.create();
  final Multiset<Fault> injected = ConcurrentHashMultiset.create();

  private final LocalClickHouse target;
  private final Backups backups;
  private final FaultPlan plan;
  private final Runnable killIngester;
  private final TestingProxy proxy;
  private final List<Held> held = new ArrayList<>();
  private final List<CompletableFuture<?>> sent = new ArrayList<>();

  /** Since the start or the last drop. The first summary is of a batch with no records. */
  private int summariesStored;

  /**
   * Whether the server has stored a summary that the backup lacks. Until then a copy has the newest
   * checkpoint, and may rightly take the next batch. The ingester must then write that batch again.
   */
  private boolean backupIsBehind;

  private String staleCopy = "";
  private int staleRequestsLeft;

  /** A delayed insert. It is sent when its table has had {@code until} inserts. */
  private record Held(Request request, int until) {}

  FaultyProxy(LocalClickHouse target, Backups backups, FaultPlan plan, Runnable killIngester) {
    this.target = target;
    this.backups = backups;
    this.plan = plan;
    this.killIngester = killIngester;
    this.proxy = new TestingProxy(this::handle);
  }

  String url() {
    return proxy.url();
  }

  /** Returns when no fault is under way, so ClickHouse is up and no kill is still to come. */
  synchronized void awaitNoFault() {
    awaitSent();
  }

  private synchronized Reply handle(Request request) {
    String table = request.table();
    boolean writesHistory = table.equals("attempts") || table.equals("summaries");
    boolean readsHistory = table.isEmpty() && request.body().contains("throwIf");
    if (!writesHistory && !readsHistory) {
      return request.forward(target.url());
    }
    if (staleRequestsLeft-- > 0 && plan.draw(4) == 0) {
      return sendToStaleCopy(request);
    }
    if (!writesHistory) {
      return request.forward(target.url());
    }
    inserts.add(table);
    sendHeld(one -> inserts.count(one.request().table()) >= one.until());
    Optional<Fault> fault = plan.next(table, this::isPossible);
    if (fault.isPresent()) {
      injected.add(fault.get());
      return inject(fault.get(), request);
    }
    boolean backsUp = summariesStored >= 3 && !backups.exist() && wantsBackup();
    if (backsUp) {
      awaitSent();
      backups.take();
    }
    Reply reply = request.forward(target.url());
    if (reply.status() == 200 && table.equals("summaries")) {
      summariesStored++;
      backupIsBehind = backups.exist();
    }
    return reply;
  }

  private boolean wantsBackup() {
    return plan.pending().stream().anyMatch(one -> Fault.NEEDS_BACKUP.contains(one.fault()));
  }

  /**
   * After a drop, only the ingester knows that there was a history. If it dies before it has stored
   * that, the next one can only begin a new history.
   */
  private boolean isPossible(Fault fault) {
    if (Fault.KILLS_INGESTER.contains(fault)) {
      return summariesStored > 0 || !injected.contains(Fault.DROPPED);
    }
    return backups.exist() || !Fault.NEEDS_BACKUP.contains(fault);
  }

  private Reply inject(Fault fault, Request request) {
    switch (fault) {
      case REQUEST_DROPPED -> {}
      case REPLY_LOST -> request.forward(target.url());
      case INGESTER_KILLED -> {
        if (plan.draw(4) > 0) {
          sendAndPause(request);
        }
        killIngester.run();
      }
      case REQUEST_LATE -> {
        killIngester.run();
        // Half of them race the insert that replaces them.
        int later = plan.draw(2) == 0 ? 1 : 2 + plan.draw(20);
        held.add(new Held(request, inserts.count(request.table()) + later));
      }
      case SERVER_KILLED -> {
        sendAndPause(request);
        target.restart();
      }
      case STALE_COPY -> {
        staleCopy = backups.restoreCopy();
        staleRequestsLeft = 20;
        return sendToStaleCopy(request);
      }
      case RESTORED -> {
        awaitSent();
        backups.restore();
        backupIsBehind = false;
        staleRequestsLeft = 0;
        return request.forward(target.url());
      }
      case DROPPED -> {
        awaitSent();
        backups.dropDatabase();
        staleRequestsLeft = 0;
        summariesStored = 0;
        backupIsBehind = false;
        return request.forward(target.url());
      }
    }
    return Reply.NONE;
  }

  private Reply sendToStaleCopy(Request request) {
    Reply reply = request.inDatabase(staleCopy).forward(target.url());
    if (backupIsBehind && !request.table().isEmpty() && reply.status() == 200) {
      takenByStaleCopy.add(request.table());
    }
    return reply;
  }

  private void sendAndPause(Request request) {
    send(request);
    sleepUninterruptibly(Duration.ofMillis(plan.draw(WORK_MILLIS)));
  }

  private void sendHeld(Predicate<Held> due) {
    List<Held> now = held.stream().filter(due).toList();
    held.removeAll(now);
    now.forEach(one -> send(one.request()));
  }

  private void send(Request request) {
    sent.add(
        CompletableFuture.supplyAsync(
            () -> request.forward(target.url()), work -> new Thread(work).start()));
  }

  private void awaitSent() {
    sent.forEach(CompletableFuture::join);
    sent.clear();
  }

  /** Delivers what is still held, and waits until ClickHouse has done with every request. */
  @Override
  public void close() {
    proxy.close();
    sendHeld(one -> true);
    awaitSent();
  }
}
