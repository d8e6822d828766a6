// Starts LocalCluster for `sentiwasm storm local`. Left to itself, it would open ZooKeeper to the whole network.
import org.apache.storm.LocalCluster;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

final String LOOPBACK = "127.0.0.1";
final int TICK_MS = 2000;
final int NO_CONNECTION_LIMIT = 0;

void main(String[] args) throws Exception {
  new Thread(this::haltWithParent).start();
  File data = new File(System.getProperty("java.io.tmpdir"), "zookeeper");
  ServerCnxnFactory zookeeper = ServerCnxnFactory.createFactory(new InetSocketAddress(LOOPBACK, 0), NO_CONNECTION_LIMIT);
  zookeeper.startup(new ZooKeeperServer(data, data, TICK_MS));
  System.setProperty("storm.local.zookeeper", LOOPBACK + ":" + zookeeper.getLocalPort());
  LocalCluster.main(args);
}

/** Standard input closes when the process that started this one ends, however it ends. */
void haltWithParent() {
  try {
    System.in.readAllBytes();
  } catch (IOException _) {
    // It is closed all the same.
  }
  Runtime.getRuntime().halt(1);
}
