import com.google.protobuf.InvalidProtocolBufferException;
import com.sun.jna.IntegerType;
import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import ninefold.device.v1.GeneratePuzzle;
import ninefold.device.v1.MakeMoves;
import ninefold.device.v1.Request;
import ninefold.device.v1.Response;
import ninefold.device.v1.StartGame;
import ninefold.device.v1.TakeHint;
import ninefold.v1.Game;
import ninefold.v1.GameState;
import ninefold.v1.Level;
import ninefold.v1.Puzzle;
import ninefold.v1.Variant;

/** Plays a game offline with hints alone. It calls the C library through JNA, as Android can. */
public final class Play {
  /** C's size_t, which has 32 bits on some phones. */
  public static final class Size extends IntegerType {
    private static final long serialVersionUID = 1;

    public Size() {
      this(0);
    }

    Size(long value) {
      super(Native.SIZE_T_SIZE, value, true);
    }
  }

  /** The functions of ninefold.h. */
  public interface Ninefold extends Library {
    Pointer ninefold_call(byte[] request, Size requestLength, Pointer responseLength);

    void ninefold_free(Pointer bytes, Size length);
  }

  private static final Ninefold NINEFOLD = Native.load("ninefold", Ninefold.class);

  private Play() {}

  private static Response call(Request.Builder request) throws InvalidProtocolBufferException {
    byte[] input = request.build().toByteArray();
    Response response;
    try (Memory written = new Memory(Native.SIZE_T_SIZE)) {
      Pointer output = NINEFOLD.ninefold_call(input, new Size(input.length), written);
      int length = Native.SIZE_T_SIZE == 8 ? (int) written.getLong(0) : written.getInt(0);
      byte[] bytes = output.getByteArray(0, length);
      NINEFOLD.ninefold_free(output, new Size(length));
      response = Response.parseFrom(bytes);
    }
    if (response.hasFailure()) {
      throw new IllegalStateException(response.getFailure().toString());
    }
    return response;
  }

  private static Request.Builder after(Response last) {
    return Request.newBuilder().setSave(last.getSave());
  }

  public static void main(String[] arguments) throws InvalidProtocolBufferException {
    GeneratePuzzle.Builder wanted =
        GeneratePuzzle.newBuilder().setVariant(Variant.VARIANT_KILLER).setLevel(Level.LEVEL_MEDIUM).setSeed(7);
    Puzzle puzzle = call(Request.newBuilder().setGeneratePuzzle(wanted)).getPuzzle();
    Response last = call(Request.newBuilder().setStartGame(StartGame.newBuilder().setPuzzle(puzzle)));
    while (last.getGame().getState() == GameState.GAME_STATE_ACTIVE) {
      Response hinted = call(after(last).setTakeHint(TakeHint.newBuilder().setOneStep(true)));
      System.out.println(hinted.getHint().getText());
      last = call(after(hinted).setMakeMoves(MakeMoves.newBuilder().addAllMoves(hinted.getHint().getMovesList())));
    }
    Game game = last.getGame();
    String ending = game.getState() == GameState.GAME_STATE_WON ? "Won" : "Lost";
    System.out.printf("%s %s with %d hints%n", ending, game.getBoard(), game.getHintsTaken());
  }
}
