import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.storm.LocalCluster;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

/** Starts LocalCluster for `sentiwasm storm local`. Left to itself, it would open ZooKeeper to the whole network. */
public class LocalRun {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int TICK_MS = 2000;
  private static final int NO_CONNECTION_LIMIT = 0;

  public static void main(String[] args) throws Exception {
    new Thread(LocalRun::haltWithParent).start();
    File data = new File(System.getProperty("java.io.tmpdir"), "zookeeper");
    ServerCnxnFactory zookeeper = ServerCnxnFactory.createFactory(new InetSocketAddress(LOOPBACK, 0), NO_CONNECTION_LIMIT);
    zookeeper.startup(new ZooKeeperServer(data, data, TICK_MS));
    System.setProperty("storm.local.zookeeper", LOOPBACK + ":" + zookeeper.getLocalPort());
    LocalCluster.main(args);
  }

  /** Standard input closes when the process that started this one ends, however it ends. */
  private static void haltWithParent() {
    try {
      System.in.readAllBytes();
    } catch (IOException closed) {
      // It is closed all the same.
    }
    Runtime.getRuntime().halt(1);
  }
}
