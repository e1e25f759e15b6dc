using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.Build.Framework;
using Microsoft.Build.Utilities;

namespace Hotset.MSBuild;

/// <summary>Runs hotset without a shell, and logs its messages as the build's own.</summary>
public sealed class RunHotset : ToolTask
{
    private static readonly Regex Message = new(
        "^hotset: (?<severity>error|warning|note): " +
        @"(?:(?<lead>.*?: )??(?<file>(?:(?!: ).)+?):(?<line>\d{1,9})(?::(?<column>\d{1,9}))?: )?(?<text>.*)",
        RegexOptions.Singleline);

    private readonly List<string> messages = [];

    [Required]
    public string Executable { get; set; } = "";

    [Required]
    public string Command { get; set; } = "";

    [Required]
    public string Target { get; set; } = "";

    /// <summary>Each is a flag without its dashes, with a Value unless it is a switch.</summary>
    public ITaskItem[] Options { get; set; } = [];

    protected override string ToolName => System.IO.Path.GetFileName(Executable);

    protected override MessageImportance StandardOutputLoggingImportance => MessageImportance.High;

    protected override System.Text.Encoding StandardOutputEncoding => System.Text.Encoding.UTF8;

    protected override System.Text.Encoding StandardErrorEncoding => System.Text.Encoding.UTF8;

    protected override string GenerateFullPathToTool() => Executable;

    protected override string GenerateCommandLineCommands() =>
        string.Join(" ", new[] { Command }.Concat(Options.Select(Flag)).Concat(["--", Target]).Select(Quote));

    // ToolTask would turn every backslash into a slash, those of a regular expression too.
    protected override string AdjustCommandsForOperatingSystem(string input) => input;

    private static string Flag(ITaskItem option) =>
        option.GetMetadata("Value") is { Length: > 0 } value ? $"--{option.ItemSpec}={value}" : $"--{option.ItemSpec}";

    // .NET splits a command line by Windows' rules on every system.
    private static string Quote(string word) =>
        '"' + Regex.Replace(word, @"(\\*)(""|\z)", match =>
            match.Groups[1].Value + match.Groups[1].Value + (match.Groups[2].Length > 0 ? "\\\"" : "")) + '"';

    // An error's detail and hint follow it on lines of their own, so messages wait for the exit.
    protected override void LogEventsFromTextOutput(string singleLine, MessageImportance messageImportance)
    {
        if (messageImportance == StandardOutputLoggingImportance)
            Log.LogMessage(messageImportance, "{0}", singleLine);
        else if (messages.Count > 0 && singleLine.StartsWith("  ", System.StringComparison.Ordinal))
            messages[messages.Count - 1] += " " + singleLine.TrimStart();
        else
            messages.Add(singleLine);
    }

    protected override int ExecuteTool(string pathToTool, string responseFileCommands, string commandLineCommands)
    {
        int status = base.ExecuteTool(pathToTool, responseFileCommands, commandLineCommands);
        foreach (string message in messages)
            Report(message, status);
        return status;
    }

    protected override bool HandleTaskExecutionErrors() => !Log.HasLoggedErrors && base.HandleTaskExecutionErrors();

    private static int Number(Group digits) => int.TryParse(digits.Value, out int number) ? number : 0;

    private void Report(string message, int status)
    {
        GroupCollection parts = Message.Match(message).Groups;
        // With no file, MSBuild would point at the targets of this package.
        string file = parts["file"].Success ? parts["file"].Value : "hotset";
        int line = Number(parts["line"]), column = Number(parts["column"]);
        string text = parts["lead"].Value + parts["text"].Value;
        switch (parts["severity"].Value)
        {
            case "error":
                Log.LogError(null, $"HS{status:0000}", null, file, line, column, 0, 0, "{0}", text);
                break;
            case "warning":
                Log.LogWarning(null, "HS1000", null, file, line, column, 0, 0, "{0}", text);
                break;
            default:
                Log.LogMessage(MessageImportance.High, "{0}", message);
                break;
        }
    }
}
