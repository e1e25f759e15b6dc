.class public Lcom/example/notes/search/Query;
.super Ljava/lang/Object;

.field private words:Ljava/lang/String;

.method public constructor <init>(Ljava/lang/String;)V
    .registers 2
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    invoke-static {p1}, Lcom/example/notes/search/Query;->fold(Ljava/lang/String;)Ljava/lang/String;
    move-result-object p1
    iput-object p1, p0, Lcom/example/notes/search/Query;->words:Ljava/lang/String;
    return-void
.end method

.method private static fold(Ljava/lang/String;)Ljava/lang/String;
    .registers 1
    invoke-virtual {p0}, Ljava/lang/String;->toLowerCase()Ljava/lang/String;
    move-result-object p0
    return-object p0
.end method

.method public matches(Ljava/lang/String;)Z
    .registers 3
    invoke-static {p1}, Lcom/example/notes/search/Query;->fold(Ljava/lang/String;)Ljava/lang/String;
    move-result-object p1
    iget-object v0, p0, Lcom/example/notes/search/Query;->words:Ljava/lang/String;
    invoke-virtual {p1, v0}, Ljava/lang/String;->contains(Ljava/lang/CharSequence;)Z
    move-result v0
    return v0
.end method
