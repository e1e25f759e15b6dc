// Arguments: rare, browse. NEXT is a later revision, in which every generated name has a new number.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using Parts;

static class Shop
{
#if NEXT
    struct Added { public int Count() => 9; }
    struct Voucher { public long Value; }
    static Voucher Issue() => default;
    static Task<int> Unused() => Task.Run(() => 11);
#else
    struct Coupon { public long Value; }
    static Coupon Issue() => default;
#endif

    [ModuleInitializer]
    internal static void Prepare() { }

    static void Main(string[] arguments)
    {
        int total = Open(3);
        foreach (string argument in arguments)
            total += argument == "browse" ? Browse() + Pay().Result : Rare();
        Console.WriteLine(total);
    }

    static int Apply(Func<int, int> step) => step(1);

    static int Open(int hour)
    {
#if NEXT
        if (hour < 0)
            hour = Apply(n => n - 7);
#endif
        int Round(int n) => n / 10 * 10;
        return Apply(n => n * 2) + Apply(n => n << 3) + Apply(n => n + hour) + Round(hour);
    }

    static int Rare() => (int)typeof(Counter).GetMethod("Rare").Invoke(null, null);

    static unsafe int Browse()
    {
        var price = new Price();
        int sum = Counter.Same(1) + Counter.Same("a").Length + (int)Counter.Same(Size.Large)
            + (int)Counter.Same(Issue()).Value + (int)Counter.Same(DayOfWeek.Monday);
        sum += new Crate<Price>().Take().Cents + new Crate<Uri>().Weigh(uri => 2L).GetHashCode()
            + new Crate<Guid>().Take().GetHashCode() + new Crate<Size>.Label().Print(Size.Small)
            + ((IComparable<int[]>)new Crate<int>()).CompareTo(new int[1]);
        return sum + Counter.Set(new Shelf.Options()) + Counter.Grid(new int[1, 1], ref price, null)
            + Counter.Native(null) + Counter.Typed(__makeref(sum))
            + Counter.Zählen(new List<KeyValuePair<string, Price>>());
    }

    static IEnumerable<int> Coins() { yield return 1; yield return 2; }

    static async Task<int> Pay()
    {
        Func<Task<int>> confirm = async () => { await Task.Yield(); return 42; };
        int sum = await confirm();
        foreach (int coin in Coins())
            sum += coin;
        return sum;
    }
}
