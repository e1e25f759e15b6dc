// Its methods return many types, since a log tells none and the AOT compiler needs them all.
using System.Collections.Generic;

namespace Shop
{
    struct Price
    {
        public int Cents;
        public static explicit operator int(Price price) { return price.Cents; }
        public static explicit operator long(Price price) { return price.Cents; }
    }

    class Shelf<T>
    {
        T item;
        public T Swap(T other) { T old = item; item = other; return old; }
    }

    class Till
    {
        public class Drawer { public Drawer Open() { return this; } }

        public double Add(int cents) { return cents; }
        public string Add(string label, ref long total) { return label; }
        public List<Price> Größe(byte[,] grid) { return null; }
        public int[] Refund() { return null; }
        public void Never() { }
    }

    static class Program
    {
        static void Main(string[] args)
        {
            var till = new Till();
            if (args.Length > 0) {
                till.Refund();
                return;
            }
            long total = (int)new Price() + (long)new Price();
            for (int i = 0; i < 500; i++)
                till.Add(i);
            till.Add("tea", ref total);
            till.Größe(null);
            new Till.Drawer().Open();
            new Shelf<Price>().Swap(new Price());
        }
    }
}
