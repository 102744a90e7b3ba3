<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>AboutDialog</name>
    <message>
        <source>About Provena Desktop</source>
        <translation>关于 Provena Desktop</translation>
    </message>
    <message>
        <source>Version {0}</source>
        <translation>版本 {0}</translation>
    </message>
    <message>
        <source>Finds duplicate videos, photos and recordings, and clears them without losing anything.</source>
        <translation>查找重复的视频、照片和录音，并在不丢失任何内容的前提下清理。</translation>
    </message>
    <message>
        <source>MIT licence. Built on Qt {0}, FFmpeg and PDQ.</source>
        <translation>MIT 许可证。基于 Qt {0}、FFmpeg 和 PDQ 构建。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Activity</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>You cancelled, so the answer is not known.</source>
        <translation>你已取消，因此结果未知。</translation>
    </message>
</context>
<context>
    <name>AddFoldersDialog</name>
    <message>
        <source>Add to the library</source>
        <translation>添加到素材库</translation>
    </message>
    <message>
        <source>Add and scan</source>
        <translation>添加并扫描</translation>
    </message>
    <message>
        <source>The Library page can change this later. A scan changes nothing on disk.</source>
        <translation>之后可在“素材库”页面更改。扫描不会改动磁盘上的任何内容。</translation>
    </message>
    <message>
        <source>Look for</source>
        <translation>查找类型</translation>
    </message>
</context>
<context>
    <name>ApplyBar</name>
    <message>
        <source>Progress of the apply</source>
        <translation>应用的进度</translation>
    </message>
    <message>
        <source>&amp;Cancel</source>
        <translation>取消(&amp;C)</translation>
    </message>
    <message>
        <source>Show in History</source>
        <translation>在历史中查看</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>…and {0} more.</source>
        <translation>……另有 {0} 个。</translation>
    </message>
    <message>
        <source>&amp;See why {0} stayed…</source>
        <translation>查看 {0}留下的原因(&amp;S)…</translation>
    </message>
    <message>
        <source>then {0} more</source>
        <translation>之后还有 {0}</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>Renamed {0} that stayed.</source>
        <translation>已为保留的 {0}改名。</translation>
    </message>
    <message>
        <source>You cancelled; the rest are still marked.</source>
        <translation>你已取消；其余文件的标记仍在。</translation>
    </message>
    <message>
        <source>{0} stayed. {1}</source>
        <translation>{0} 留在原处。{1}</translation>
    </message>
    <message>
        <source>{0} kept its own name: {1}</source>
        <translation>{0} 未改名：{1}</translation>
    </message>
</context>
<context>
    <name>ApplyDialog</name>
    <message>
        <source>Review and apply</source>
        <translation>检查并应用</translation>
    </message>
    <message>
        <source>Files marked drop</source>
        <translation>标记为舍弃的文件</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Keeper</source>
        <translation>保留的文件</translation>
    </message>
    <message>
        <source>Keeper&apos;s folder</source>
        <translation>保留文件的文件夹</translation>
    </message>
    <message>
        <source>What happens</source>
        <translation>处理方式</translation>
    </message>
    <message>
        <source>&amp;Save the tags beside the keepers</source>
        <translation>把标签存到保留文件旁(&amp;S)</translation>
    </message>
    <message>
        <source>Writes a new XMP sidecar for each. No existing file is changed.</source>
        <translation>为每个文件新建一个 XMP 附属文件，不改动任何现有文件。</translation>
    </message>
    <message>
        <source>&amp;Keep instead</source>
        <translation>改为保留(&amp;K)</translation>
    </message>
    <message>
        <source>To the &amp;trash</source>
        <translation>移到回收站(&amp;T)</translation>
    </message>
    <message>
        <source>On a drive that has no trash, to a quarantine folder on that drive</source>
        <translation>若驱动器没有回收站，则移到该驱动器上的隔离文件夹</translation>
    </message>
    <message>
        <source>To a &amp;quarantine folder…</source>
        <translation>移到隔离文件夹(&amp;Q)…</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>Looking at the files…</source>
        <translation>正在检查文件…</translation>
    </message>
    <message>
        <source>No file is marked drop.</source>
        <translation>没有文件被标记为舍弃。</translation>
    </message>
    <message>
        <source>{0} to move, freeing {1}.</source>
        <translation>将移动 {0}，释放 {1}。</translation>
    </message>
    <message>
        <source>{0} to replace with links, freeing {1}.</source>
        <translation>{0}将替换为链接，释放 {1}。</translation>
    </message>
    <message>
        <source>No file can move.</source>
        <translation>没有可以移动的文件。</translation>
    </message>
    <message>
        <source>You confirmed a loss for {0}, with {1} of footage or sound that is found nowhere else.</source>
        <translation>你已确认 {0}的损失，其中有 {1} 的素材或声音在别处找不到。</translation>
    </message>
    <message>
        <source>Only tags would be lost with {0}.</source>
        <translation>{0}只会丢失标签。</translation>
    </message>
    <message>
        <source>{0}. Nothing is lost. Click its name, or press →, to list the files.</source>
        <translation>{0}。不会丢失任何内容。点击名称或按 → 可列出其中的文件。</translation>
    </message>
    <message>
        <source>See &amp;what would be lost…</source>
        <translation>查看会丢失的内容(&amp;W)…</translation>
    </message>
    <message>
        <source>Each is checked against its keeper first, and History can undo it.</source>
        <translation>每个文件移动前都会与保留的文件核对，并可在“历史”中撤销。</translation>
    </message>
    <message>
        <source>No picture, sound, tag, companion or other part is lost.</source>
        <translation>不会丢失任何画面、声音、标签、附属文件或其他部分。</translation>
    </message>
    <message>
        <source>The edits of {0} are given up.</source>
        <translation>将放弃 {0}的编辑。</translation>
    </message>
    <message>
        <source>You confirmed a loss for {0}.</source>
        <translation>你已确认 {0}的损失。</translation>
    </message>
    <message>
        <source>Marked drop, but staying: {0}.</source>
        <translation>已标记为舍弃但仍会保留：{0}。</translation>
    </message>
    <message>
        <source>&amp;Move {0}</source>
        <translation>移动 {0}(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Replace {0}</source>
        <translation>替换 {0}(&amp;R)</translation>
    </message>
    <message>
        <source>The folders that are marked drop hold no file to move.</source>
        <translation>标记为舍弃的文件夹中没有需要移动的文件。</translation>
    </message>
    <message>
        <source>Re&amp;move the empty folders</source>
        <translation>移除空文件夹(&amp;M)</translation>
    </message>
    <message>
        <source>See &amp;all {0} of this group…</source>
        <translation>查看本组全部 {0} 个(&amp;A)…</translation>
    </message>
    <message>
        <source>Choose a quarantine folder</source>
        <translation>选择隔离文件夹</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Finish it</source>
        <translation>继续完成</translation>
    </message>
    <message>
        <source>Undo it</source>
        <translation>撤销此批</translation>
    </message>
    <message>
        <source>Calibrate…</source>
        <translation>校准…</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Include them</source>
        <translation>一并扫描</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>暂不</translation>
    </message>
    <message>
        <source>Relink</source>
        <translation>重新链接</translation>
    </message>
    <message>
        <source>{0} seems to be back, at {1}. Relinking keeps its marks, and decodes nothing again.</source>
        <translation>{0} 似乎已重新接入，位于 {1}。重新链接会保留其标记，且不会重新解码。</translation>
    </message>
    <message>
        <source>Putting back the files of {0} was interrupted. Some are not back yet.</source>
        <translation>放回 {0} 的文件时被中断，部分文件尚未放回。</translation>
    </message>
    <message>
        <source>Moving files was interrupted on {0}. Each file is in its old place or its new one.</source>
        <translation>文件移动在 {0} 被中断。每个文件都在原位置或新位置。</translation>
    </message>
    <message>
        <source>This library is on a network share, where a lost connection or a second machine can damage it. Keep it on this computer&apos;s own disk; the media can stay on the share.</source>
        <translation>此素材库位于网络共享上，连接中断或另一台电脑访问都可能损坏它。请把它放在本机磁盘上；媒体文件可以留在共享上。</translation>
    </message>
    <message>
        <source>The scan passed over {0}, since their folders are not read for them.</source>
        <translation>扫描略过了 {0}，因为所在文件夹未设为读取这类文件。</translation>
    </message>
</context>
<context>
    <name>BurstDialog</name>
    <message>
        <source>What would be lost</source>
        <translation>会丢失的内容</translation>
    </message>
    <message>
        <source>A is marked drop. B stays.</source>
        <translation>A 标记为舍弃。B 保留。</translation>
    </message>
    <message>
        <source>Photos that would go</source>
        <translation>将被舍弃的照片</translation>
    </message>
    <message>
        <source>Decide later</source>
        <translation>稍后决定</translation>
    </message>
    <message>
        <source>&amp;Keep A instead</source>
        <translation>改为保留 A(&amp;K)</translation>
    </message>
    <message>
        <source>Dropping these loses: {0}</source>
        <translation>舍弃这些会丢失：{0}</translation>
    </message>
    <message>
        <source>&amp;Lose these and drop {0}</source>
        <translation>接受损失并舍弃 {0}(&amp;L)</translation>
    </message>
</context>
<context>
    <name>CalibrateDialog</name>
    <message>
        <source>Calibrate</source>
        <translation>校准</translation>
    </message>
    <message>
        <source>Settings that were tried</source>
        <translation>已尝试的设置</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Votes</source>
        <translation>票数</translation>
    </message>
    <message>
        <source>Motion</source>
        <translation>运动</translation>
    </message>
    <message>
        <source>Misses</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>False pairs</source>
        <translation>误配</translation>
    </message>
    <message>
        <source>Choose where the known pairs come from.</source>
        <translation>请选择已知配对的来源。</translation>
    </message>
    <message>
        <source>Mistakes of this setting</source>
        <translation>此设置的错误</translation>
    </message>
    <message>
        <source>Mistake</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>漏检</translation>
    </message>
    <message>
        <source>False pair</source>
        <translation>误配</translation>
    </message>
    <message>
        <source>One file</source>
        <translation>一个文件</translation>
    </message>
    <message>
        <source>The other</source>
        <translation>另一个文件</translation>
    </message>
    <message>
        <source>Use my &amp;marks and dismissals</source>
        <translation>使用我的标记和“不是重复”(&amp;M)</translation>
    </message>
    <message>
        <source>Use a &amp;CSV file…</source>
        <translation>使用 CSV 文件(&amp;C)…</translation>
    </message>
    <message>
        <source>With the columns a, b and same (yes or no)</source>
        <translation>包含 a、b 和 same（yes 或 no）三列</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>&amp;Use this setting</source>
        <translation>使用此设置(&amp;U)</translation>
    </message>
    <message>
        <source>Tries each setting on pairs that you know to be copies or not, and counts its mistakes.</source>
        <translation>用你已知是否为副本的配对来尝试每种设置，并统计其错误。</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>in use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>Choose a list of known pairs</source>
        <translation>选择已知配对列表</translation>
    </message>
    <message>
        <source>CSV files (*.csv);;All files (*)</source>
        <translation>CSV 文件 (*.csv);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Trying each setting</source>
        <translation>正在尝试各项设置</translation>
    </message>
    <message>
        <source>This setting makes no mistake on these pairs.</source>
        <translation>此设置在这些配对上没有错误。</translation>
    </message>
    <message>
        <source>Known copies: {0}. Known not to be: {1}. The fewest false pairs win, then the fewest misses.</source>
        <translation>已知副本：{0}。已知非副本：{1}。误配最少者优先，其次是漏检最少者。</translation>
    </message>
</context>
<context>
    <name>Canvas</name>
    <message>
        <source>Pictures A and B</source>
        <translation>画面 A 和 B</translation>
    </message>
    <message>
        <source>This file is offline. Connect its drive to play it.</source>
        <translation>此文件已离线。连接其驱动器后即可播放。</translation>
    </message>
    <message>
        <source>An imported fingerprint has no pictures.</source>
        <translation>导入的指纹没有画面。</translation>
    </message>
    <message>
        <source>This file cannot be shown: {0}</source>
        <translation>无法显示此文件：{0}</translation>
    </message>
    <message>
        <source>Its pictures show once the scan has opened it.</source>
        <translation>扫描打开此文件后才会显示画面。</translation>
    </message>
    <message>
        <source>This file is a recording. Press S to hear it.</source>
        <translation>此文件是录音。按 S 收听。</translation>
    </message>
    <message>
        <source>This file has no footage here.</source>
        <translation>此文件在这里没有素材。</translation>
    </message>
</context>
<context>
    <name>CompareDialog</name>
    <message>
        <source>Compare two folders</source>
        <translation>比较两个文件夹</translation>
    </message>
    <message>
        <source>Is everything in this folder…</source>
        <translation>这个文件夹中的所有内容…</translation>
    </message>
    <message>
        <source>A card, or an old backup</source>
        <translation>存储卡或旧备份</translation>
    </message>
    <message>
        <source>…also in this one?</source>
        <translation>…是否也都在这个文件夹中？</translation>
    </message>
    <message>
        <source>Your archive</source>
        <translation>你的存档</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Every file counts, of any type and under any name. Neither folder is changed or added to the library.</source>
        <translation>每个文件都会计入，不论类型和名称。两个文件夹都不会被更改，也不会添加到素材库。</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
</context>
<context>
    <name>ContactSheet</name>
    <message>
        <source>Contact sheet</source>
        <translation>缩略图表</translation>
    </message>
</context>
<context>
    <name>DetailsPanel</name>
    <message>
        <source>Fold equal rows ({0})</source>
        <translation>折叠相同的行（{0}）</translation>
    </message>
    <message>
        <source>Show equal rows ({0})</source>
        <translation>显示相同的行（{0}）</translation>
    </message>
</context>
<context>
    <name>DetailsTable</name>
    <message>
        <source>Details of the group&apos;s files</source>
        <translation>本组文件的详情</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>EmptyDialog</name>
    <message>
        <source>Empty the quarantine?</source>
        <translation>清空隔离区？</translation>
    </message>
    <message>
        <source>Quarantined files</source>
        <translation>已隔离的文件</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>What happens</source>
        <translation>处理方式</translation>
    </message>
    <message>
        <source>The files that stayed have been checked again. Deleting {0} frees {1}, and cannot be undone.</source>
        <translation>已再次检查保留的文件。删除 {0}可释放 {1}，且无法撤销。</translation>
    </message>
    <message>
        <source>&amp;Delete {0} for good</source>
        <translation>永久删除 {0}(&amp;D)</translation>
    </message>
    <message>
        <source>Stays: {0}</source>
        <translation>保留：{0}</translation>
    </message>
    <message>
        <source>Will be deleted</source>
        <translation>将被删除</translation>
    </message>
</context>
<context>
    <name>ErrorDialog</name>
    <message>
        <source>That could not be done</source>
        <translation>无法完成此操作</translation>
    </message>
    <message>
        <source>Something went wrong</source>
        <translation>出现错误</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详细信息</translation>
    </message>
    <message>
        <source>Copy details</source>
        <translation>复制详细信息</translation>
    </message>
</context>
<context>
    <name>EvidencePanel</name>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Comparing A and B…</source>
        <translation>正在比较 A 和 B…</translation>
    </message>
</context>
<context>
    <name>ExplainDialog</name>
    <message>
        <source>Explain two files</source>
        <translation>解释两个文件</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Choose {0}…</source>
        <translation>选择 {0}…</translation>
    </message>
    <message>
        <source>No file chosen</source>
        <translation>未选择文件</translation>
    </message>
    <message>
        <source>Choose two files.</source>
        <translation>请选择两个文件。</translation>
    </message>
    <message>
        <source>Comparing A and B…</source>
        <translation>正在比较 A 和 B…</translation>
    </message>
    <message>
        <source>{1} of B is in A; {0} of A is in B</source>
        <translation>B 的 {1} 在 A 中；A 的 {0} 在 B 中</translation>
    </message>
    <message>
        <source>One is retouched, so both stay</source>
        <translation>其中一张经过修图，因此两张都保留</translation>
    </message>
    <message>
        <source>{0} is the one to keep ({1})</source>
        <translation>应保留 {0}（{1}）</translation>
    </message>
    <message>
        <source>You said that these are not duplicates</source>
        <translation>你已指明它们不是重复</translation>
    </message>
</context>
<context>
    <name>ExportDialog</name>
    <message>
        <source>The send folder can be shared: it holds no name, path or picture. Keep the private one.</source>
        <translation>发送文件夹可以共享：其中不含名称、路径或画面。私有文件夹请自行保管。</translation>
    </message>
    <message>
        <source>Export fingerprints</source>
        <translation>导出指纹</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Exported</source>
        <translation>已导出</translation>
    </message>
    <message>
        <source>Videos written: {0}.</source>
        <translation>已写入视频：{0}。</translation>
    </message>
    <message>
        <source>Already there: {0}.</source>
        <translation>已存在：{0}。</translation>
    </message>
</context>
<context>
    <name>FileLoss</name>
    <message>
        <source>A: {0} ({1})</source>
        <translation>A：{0}（{1}）</translation>
    </message>
    <message>
        <source>B: {0}</source>
        <translation>B：{0}</translation>
    </message>
    <message>
        <source>Open this file</source>
        <translation>打开此文件</translation>
    </message>
    <message>
        <source>Show the folder</source>
        <translation>显示文件夹</translation>
    </message>
</context>
<context>
    <name>Files</name>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Not duplicates</source>
        <translation>不是重复</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Which files</source>
        <translation>文件范围</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>媒体类型</translation>
    </message>
    <message>
        <source>Every medium</source>
        <translation>所有媒体类型</translation>
    </message>
    <message>
        <source>Filter by name or folder</source>
        <translation>按名称或文件夹筛选</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>No files here.</source>
        <translation>这里没有文件。</translation>
    </message>
    <message>
        <source>One file</source>
        <translation>一个文件</translation>
    </message>
    <message>
        <source>The other</source>
        <translation>另一个文件</translation>
    </message>
    <message>
        <source>Pairs that you call not duplicates are listed here, and can be taken back.</source>
        <translation>你指明不是重复的配对会列在这里，并可撤回。</translation>
    </message>
    <message>
        <source>Save as timeline…</source>
        <translation>另存为时间线…</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Show the folder</source>
        <translation>显示文件夹</translation>
    </message>
    <message>
        <source>Take back</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>Only the first {0} imported videos are listed. The filter searches them all.</source>
        <translation>仅列出前 {0} 个导入的视频。筛选会搜索全部视频。</translation>
    </message>
    <message>
        <source>damaged</source>
        <translation>已损坏</translation>
    </message>
</context>
<context>
    <name>FolderOptions</name>
    <message>
        <source>Folder options</source>
        <translation>文件夹选项</translation>
    </message>
    <message>
        <source> s</source>
        <translation> 秒</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Look inside files that are not named as media</source>
        <translation>检查名称不像媒体文件的文件内容</translation>
    </message>
    <message>
        <source>Minimum length</source>
        <translation>最短时长</translation>
    </message>
    <message>
        <source>Look for</source>
        <translation>查找类型</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>One pattern a line, for a file&apos;s or a folder&apos;s name. * stands for anything.</source>
        <translation>每行一个模式，用于匹配文件或文件夹名称。* 代表任意内容。</translation>
    </message>
    <message>
        <source>Leave out</source>
        <translation>排除</translation>
    </message>
</context>
<context>
    <name>Folders</name>
    <message>
        <source>Folders</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Protection</source>
        <translation>保护</translation>
    </message>
    <message>
        <source>Protected</source>
        <translation>受保护</translation>
    </message>
    <message>
        <source>Leaves out</source>
        <translation>排除项</translation>
    </message>
    <message>
        <source>Minimum length</source>
        <translation>最短时长</translation>
    </message>
    <message>
        <source>Read for</source>
        <translation>读取类型</translation>
    </message>
    <message>
        <source>No folders yet. Add one, or drop one here.</source>
        <translation>还没有文件夹。请添加一个，或拖放到这里。</translation>
    </message>
    <message>
        <source>Options…</source>
        <translation>选项…</translation>
    </message>
    <message>
        <source>Relink…</source>
        <translation>重新链接…</translation>
    </message>
    <message>
        <source>For a drive that is back under another path. Nothing is decoded again.</source>
        <translation>用于以其他路径重新接入的驱动器。不会重新解码。</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Online</source>
        <translation>在线</translation>
    </message>
    <message>
        <source>Offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>Unprotect</source>
        <translation>取消保护</translation>
    </message>
    <message>
        <source>Protect</source>
        <translation>保护</translation>
    </message>
    <message>
        <source>Where is the folder now?</source>
        <translation>该文件夹现在在哪里？</translation>
    </message>
    <message>
        <source>The library forgets the files in {0}, and their marks. Nothing on disk changes.</source>
        <translation>素材库将忘记 {0} 中的文件及其标记。磁盘上的内容不会改变。</translation>
    </message>
    <message>
        <source>Remove from the library</source>
        <translation>从素材库中移除</translation>
    </message>
    <message>
        <source>Remove this folder?</source>
        <translation>移除此文件夹？</translation>
    </message>
</context>
<context>
    <name>FoldersPage</name>
    <message>
        <source>Compare two folders…</source>
        <translation>比较两个文件夹…</translation>
    </message>
    <message>
        <source>Folders that repeat another</source>
        <translation>与其他文件夹重复的文件夹</translation>
    </message>
    <message>
        <source>Progress of the search</source>
        <translation>查找进度</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Check a card against your archive before you wipe it, or an old backup against a new one.</source>
        <translation>清空存储卡之前先与存档核对，或将旧备份与新备份核对。</translation>
    </message>
    <message>
        <source>Can this folder go?</source>
        <translation>这个文件夹可以舍弃吗？</translation>
    </message>
    <message>
        <source>Clear these marks</source>
        <translation>清除这些标记</translation>
    </message>
    <message>
        <source>Review and apply…</source>
        <translation>检查并应用…</translation>
    </message>
    <message>
        <source>Looking again…</source>
        <translation>正在重新查找…</translation>
    </message>
    <message>
        <source>Waiting for the files to be moved…</source>
        <translation>正在等待文件移动完毕…</translation>
    </message>
    <message>
        <source>Add a folder to the library, to see which folders in it repeat another.</source>
        <translation>向素材库添加文件夹，即可查看其中哪些文件夹互相重复。</translation>
    </message>
    <message>
        <source>Looking for folders that repeat…</source>
        <translation>正在查找重复的文件夹…</translation>
    </message>
    <message>
        <source>Folders that repeat: {0}</source>
        <translation>重复的文件夹：{0}</translation>
    </message>
    <message>
        <source>No folder of the library repeats another.</source>
        <translation>素材库中没有互相重复的文件夹。</translation>
    </message>
    <message>
        <source>Marked drop: {0}</source>
        <translation>标记为舍弃：{0}</translation>
    </message>
    <message>
        <source>No folder is marked drop</source>
        <translation>没有文件夹被标记为舍弃</translation>
    </message>
    <message>
        <source>Clearing the marks</source>
        <translation>正在清除标记</translation>
    </message>
</context>
<context>
    <name>FootageEvidence</name>
    <message>
        <source>Distance over time in A, in bits</source>
        <translation>沿 A 的时间变化的距离（位）</translation>
    </message>
    <message>
        <source>Votes for each shift</source>
        <translation>各时间偏移的票数</translation>
    </message>
    <message>
        <source>Exact: the files have the same SHA-256</source>
        <translation>完全相同：文件的 SHA-256 一致</translation>
    </message>
    <message>
        <source>rule “{0}”</source>
        <translation>规则“{0}”</translation>
    </message>
    <message>
        <source>{0} votes at {1}</source>
        <translation>偏移 {1} 处得 {0} 票</translation>
    </message>
    <message>
        <source>motion {0}</source>
        <translation>运动 {0}</translation>
    </message>
    <message>
        <source>agree under {0}</source>
        <translation>低于 {0} 即一致</translation>
    </message>
    <message>
        <source>{0} needed</source>
        <translation>需要 {0}</translation>
    </message>
</context>
<context>
    <name>FootageExplanation</name>
    <message>
        <source>Matches</source>
        <translation>匹配</translation>
    </message>
    <message>
        <source>In A</source>
        <translation>在 A 中</translation>
    </message>
    <message>
        <source>In B</source>
        <translation>在 B 中</translation>
    </message>
    <message>
        <source>Votes</source>
        <translation>票数</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>No matches.</source>
        <translation>没有匹配。</translation>
    </message>
    <message>
        <source>Landmarks: {0} in A, {1} in B</source>
        <translation>声音特征点：A 中 {0} 个，B 中 {1} 个</translation>
    </message>
    <message>
        <source>Usable samples: {0} of {1} in A, {2} of {3} in B</source>
        <translation>可用样本：A 中 {0}/{1}，B 中 {2}/{3}</translation>
    </message>
    <message>
        <source>closest hashes {0} bits apart</source>
        <translation>最接近的哈希相差 {0} 位</translation>
    </message>
    <message>
        <source>Settings: distance {0}, votes {1}, motion {2}, coverage {3}</source>
        <translation>设置：距离 {0}，票数 {1}，运动 {2}，覆盖率 {3}</translation>
    </message>
    <message>
        <source>method {0}</source>
        <translation>方法 {0}</translation>
    </message>
</context>
<context>
    <name>Footer</name>
    <message>
        <source>K keep · D drop · Enter keep the best · Shift+Enter keep this one · G skip · {0} · ? all keys</source>
        <translation>K 保留 · D 舍弃 · Enter 保留最佳 · Shift+Enter 只留这个 · G 跳过 · {0} · ? 全部按键</translation>
    </message>
    <message>
        <source>J next group · {0} · ? all keys</source>
        <translation>J 下一组 · {0} · ? 全部按键</translation>
    </message>
    <message>
        <source>checking {0}…</source>
        <translation>正在检查 {0} 个…</translation>
    </message>
    <message>
        <source>{0} marked to drop</source>
        <translation>{0} 个标记为舍弃</translation>
    </message>
    <message>
        <source>{0} would lose something</source>
        <translation>{0} 个会有损失</translation>
    </message>
    <message>
        <source>Nothing marked to drop</source>
        <translation>没有标记为舍弃的文件</translation>
    </message>
    <message>
        <source>Suggest and Apply wait until all is loaded…</source>
        <translation>全部载入后才能使用“建议”和“应用”…</translation>
    </message>
    <message>
        <source>Folders marked drop: {0}</source>
        <translation>标记为舍弃的文件夹：{0}</translation>
    </message>
</context>
<context>
    <name>Grid</name>
    <message>
        <source>Files of the group</source>
        <translation>此分组的文件</translation>
    </message>
    <message>
        <source>Sharpest</source>
        <translation>最清晰</translation>
    </message>
    <message>
        <source>Keeper</source>
        <translation>保留的文件</translation>
    </message>
</context>
<context>
    <name>GroupList</name>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>with {0}</source>
        <translation>与 {0}</translation>
    </message>
    <message>
        <source>frees {0}</source>
        <translation>可释放 {0}</translation>
    </message>
    <message>
        <source>frees up to {0}</source>
        <translation>最多释放 {0}</translation>
    </message>
    <message>
        <source>frees nothing</source>
        <translation>不释放空间</translation>
    </message>
    <message>
        <source>reviewed</source>
        <translation>已审阅</translation>
    </message>
</context>
<context>
    <name>GroupView</name>
    <message>
        <source>Details</source>
        <translation>详细信息</translation>
    </message>
    <message>
        <source>Show or fold equal details</source>
        <translation>显示或折叠相同的详情</translation>
    </message>
    <message>
        <source>Show this file as A</source>
        <translation>将此文件显示为 A</translation>
    </message>
    <message>
        <source>Save as timeline…</source>
        <translation>另存为时间线…</translation>
    </message>
    <message>
        <source>Open this file</source>
        <translation>打开此文件</translation>
    </message>
    <message>
        <source>Show this file&apos;s folder</source>
        <translation>显示此文件所在的文件夹</translation>
    </message>
</context>
<context>
    <name>HistoryPage</name>
    <message>
        <source>Batches</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>已移动</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>已暂缓</translation>
    </message>
    <message>
        <source>Nothing has been applied yet. Each batch of moves is listed here, and can be undone.</source>
        <translation>尚未应用任何操作。每批移动都会列在这里，并可撤销。</translation>
    </message>
    <message>
        <source>Files of the batch</source>
        <translation>此批次的文件</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Keeper</source>
        <translation>保留的文件</translation>
    </message>
    <message>
        <source>Keeper&apos;s folder</source>
        <translation>保留文件的文件夹</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>现状</translation>
    </message>
    <message>
        <source>&amp;Put this file back</source>
        <translation>放回此文件(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Undo this batch</source>
        <translation>撤销此批次(&amp;U)</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Empty the quarantine…</source>
        <translation>清空隔离区…</translation>
    </message>
    <message>
        <source>Choose a quarantine folder</source>
        <translation>选择隔离文件夹</translation>
    </message>
    <message>
        <source>Restore a folder…</source>
        <translation>恢复文件夹…</translation>
    </message>
    <message>
        <source>Puts back a quarantine that is not listed here, as after a library was lost</source>
        <translation>放回未在此列出的隔离区，例如素材库丢失之后</translation>
    </message>
    <message>
        <source>Show the folder</source>
        <translation>显示文件夹</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>{0} could not be put back; the list says why.</source>
        <translation>有 {0}无法放回；原因见列表。</translation>
    </message>
    <message>
        <source>{0} stayed in the quarantine, such as {1}: {2}.</source>
        <translation>{0}仍在隔离区，例如 {1}：{2}。</translation>
    </message>
    <message>
        <source>Where should they go?</source>
        <translation>要放到哪里？</translation>
    </message>
    <message>
        <source>Put them elsewhere?</source>
        <translation>放到别处？</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Put back {0}.</source>
        <translation>已放回 {0}。</translation>
    </message>
    <message>
        <source>Putting files back</source>
        <translation>正在放回文件</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>{0} stayed; the list says why.</source>
        <translation>有 {0}未移动；原因见列表。</translation>
    </message>
    <message>
        <source>Checking and moving</source>
        <translation>正在检查并移动</translation>
    </message>
    <message>
        <source>from {0}</source>
        <translation>来自 {0}</translation>
    </message>
    <message>
        <source>links left in place</source>
        <translation>原处留有链接</translation>
    </message>
    <message>
        <source>Wait for the apply to end, or cancel it</source>
        <translation>请等待应用结束，或将其取消</translation>
    </message>
    <message>
        <source>In progress</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Checking the files that stayed</source>
        <translation>正在检查保留的文件</translation>
    </message>
    <message>
        <source>{0} failed the last check, and stayed.</source>
        <translation>有 {0}未通过最终检查，已保留。</translation>
    </message>
    <message>
        <source>Deleted {0}.</source>
        <translation>已删除 {0}。</translation>
    </message>
    <message>
        <source>Emptying the quarantine</source>
        <translation>正在清空隔离区</translation>
    </message>
</context>
<context>
    <name>ImportDialog</name>
    <message>
        <source>Imported videos have no file. They match as similar, and never count as the file that stays.</source>
        <translation>导入的视频没有文件。它们只会匹配为“相似”，且绝不算作保留的文件。</translation>
    </message>
    <message>
        <source>Import fingerprints</source>
        <translation>导入指纹</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Not in the private table, so known by their IDs: {0}.</source>
        <translation>不在私有表中、因而以 ID 显示的视频：{0}。</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>已导入</translation>
    </message>
    <message>
        <source>Videos added: {0}.</source>
        <translation>已添加视频：{0}。</translation>
    </message>
    <message>
        <source>Already there: {0}.</source>
        <translation>已存在：{0}。</translation>
    </message>
    <message>
        <source>New matches: {0}.</source>
        <translation>新匹配：{0}。</translation>
    </message>
</context>
<context>
    <name>KeysDialog</name>
    <message>
        <source>Keys</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>↑ and ↓ choose a file and show it as B; with Shift they select several. Tab reaches the rest.</source>
        <translation>↑ 和 ↓ 选择文件并将其显示为 B；按住 Shift 可多选。其余控件可用 Tab 到达。</translation>
    </message>
</context>
<context>
    <name>Labels</name>
    <message>
        <source>Used by {0}</source>
        <translation>被 {0} 使用</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>舍弃</translation>
    </message>
</context>
<context>
    <name>Lanes</name>
    <message>
        <source>Files of the group</source>
        <translation>此分组的文件</translation>
    </message>
</context>
<context>
    <name>LinkChoice</name>
    <message>
        <source>Leave a &amp;link in place of each identical file, so that its path still works</source>
        <translation>在每个完全相同的文件原处留下链接，使其路径仍然可用(&amp;L)</translation>
    </message>
    <message>
        <source>Not possible: {0}.</source>
        <translation>无法使用：{0}。</translation>
    </message>
</context>
<context>
    <name>LookupPage</name>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Drop another file here to look it up. It is never added to the library.</source>
        <translation>把另一个文件拖到这里即可查找。它不会被加入素材库。</translation>
    </message>
    <message>
        <source>Save as timeline…</source>
        <translation>另存为时间线…</translation>
    </message>
    <message>
        <source>Drop one here, even an edited one, to see every file that holds it. It is not added.</source>
        <translation>拖到这里（编辑过的也可以），即可看到包含它的所有文件。它不会被添加。</translation>
    </message>
    <message>
        <source>No other file holds any of {0}.</source>
        <translation>没有其他文件包含 {0} 的任何部分。</translation>
    </message>
    <message>
        <source>That file could not be looked up</source>
        <translation>无法查找该文件</translation>
    </message>
    <message>
        <source>Looking for {0}…</source>
        <translation>正在查找 {0}…</translation>
    </message>
    <message>
        <source>Choose a clip, a photo or a recording</source>
        <translation>选择片段、照片或录音</translation>
    </message>
    <message>
        <source>Look up a clip, a photo or a recording</source>
        <translation>查找片段、照片或录音</translation>
    </message>
    <message>
        <source>Found nowhere else</source>
        <translation>别处没有</translation>
    </message>
    <message>
        <source>{0} matches {1}</source>
        <translation>{0} 匹配 {1}</translation>
    </message>
</context>
<context>
    <name>LossDialog</name>
    <message>
        <source>What would be lost</source>
        <translation>会丢失的内容</translation>
    </message>
    <message>
        <source>A is marked drop. B stays.</source>
        <translation>A 标记为舍弃。B 保留。</translation>
    </message>
    <message>
        <source>No file that stays holds any of it.</source>
        <translation>保留的文件均不包含它的任何部分。</translation>
    </message>
    <message>
        <source>&amp;Next place</source>
        <translation>下一处(&amp;N)</translation>
    </message>
    <message>
        <source>Losses</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Decide later</source>
        <translation>稍后决定</translation>
    </message>
    <message>
        <source>&amp;Keep this file</source>
        <translation>保留此文件(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Lose this and drop the file</source>
        <translation>接受损失并舍弃文件(&amp;L)</translation>
    </message>
    <message>
        <source>Dropping A loses:</source>
        <translation>舍弃 A 会丢失：</translation>
    </message>
</context>
<context>
    <name>Marking</name>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>舍弃</translation>
    </message>
    <message>
        <source>Clear the mark</source>
        <translation>清除标记</translation>
    </message>
    <message>
        <source>Not duplicates</source>
        <translation>不是重复</translation>
    </message>
    <message>
        <source>Keep the best and go on</source>
        <translation>保留最佳并继续</translation>
    </message>
    <message>
        <source>Keep this one, drop the rest</source>
        <translation>只留这个，舍弃其余</translation>
    </message>
    <message>
        <source>Skip to the next group to review</source>
        <translation>跳到下一个待审阅的组</translation>
    </message>
    <message>
        <source>Keep the oldest</source>
        <translation>保留最早的</translation>
    </message>
    <message>
        <source>Keep what is in this file&apos;s folder</source>
        <translation>保留此文件所在文件夹中的文件</translation>
    </message>
    <message>
        <source>Drop what is in this file&apos;s folder</source>
        <translation>舍弃此文件所在文件夹中的文件</translation>
    </message>
    <message>
        <source>Keep what is in a folder…</source>
        <translation>保留某文件夹中的文件…</translation>
    </message>
    <message>
        <source>Drop what is in a folder…</source>
        <translation>舍弃某文件夹中的文件…</translation>
    </message>
    <message>
        <source>Marks made by hand stay as they are. U clears them.</source>
        <translation>手动标记保持不变。按 U 可清除。</translation>
    </message>
    <message>
        <source>A file in a protected folder cannot be dropped.</source>
        <translation>不能舍弃受保护文件夹中的文件。</translation>
    </message>
    <message>
        <source>Changed the marks of {0}.</source>
        <translation>已更改 {0}的标记。</translation>
    </message>
    <message>
        <source>Select one group, and the file in it that is to stay.</source>
        <translation>请选择一个组，以及其中要保留的文件。</translation>
    </message>
    <message>
        <source>No other group is left to review.</source>
        <translation>没有其他待审阅的组了。</translation>
    </message>
    <message>
        <source>Still loading the groups…</source>
        <translation>仍在载入分组…</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Checking the files…</source>
        <translation>正在检查文件…</translation>
    </message>
    <message>
        <source>Marked {0} to keep and {1} to drop.</source>
        <translation>已标记保留 {0}，舍弃 {1}。</translation>
    </message>
    <message>
        <source>Nothing shows which of {0} is the better: choose one.</source>
        <translation>无法判断 {0}中哪个更好，请选择一个。</translation>
    </message>
    <message>
        <source>Left {0} that cannot go without a loss.</source>
        <translation>有 {0}舍弃后会有损失，未作标记。</translation>
    </message>
    <message>
        <source>No identical file can go. Select one to see why.</source>
        <translation>没有可以舍弃的相同文件。选中一个即可查看原因。</translation>
    </message>
    <message>
        <source>Remembered as not duplicates. Undo takes it back.</source>
        <translation>已记为“不是重复”。可通过撤销收回。</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Explain two files…</source>
        <translation>解释两个文件…</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>前往(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Mark</source>
        <translation>标记(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Libraries (*.sqlite);;All files (*)</source>
        <translation>素材库 (*.sqlite);;所有文件 (*)</translation>
    </message>
    <message>
        <source>New library</source>
        <translation>新建素材库</translation>
    </message>
    <message>
        <source>Recent libraries</source>
        <translation>最近的素材库</translation>
    </message>
    <message>
        <source>New library…</source>
        <translation>新建素材库…</translation>
    </message>
    <message>
        <source>Open library…</source>
        <translation>打开素材库…</translation>
    </message>
    <message>
        <source>Open library</source>
        <translation>打开素材库</translation>
    </message>
    <message>
        <source>Import fingerprints…</source>
        <translation>导入指纹…</translation>
    </message>
    <message>
        <source>Export fingerprints…</source>
        <translation>导出指纹…</translation>
    </message>
    <message>
        <source>Export the keep/drop list as {0}…</source>
        <translation>将保留/舍弃列表导出为 {0}…</translation>
    </message>
    <message>
        <source>Close the window</source>
        <translation>关闭窗口</translation>
    </message>
    <message>
        <source>Preferences…</source>
        <translation>首选项…</translation>
    </message>
    <message>
        <source>Library settings…</source>
        <translation>素材库设置…</translation>
    </message>
    <message>
        <source>Calibrate…</source>
        <translation>校准…</translation>
    </message>
    <message>
        <source>Ask for a second opinion…</source>
        <translation>征求第二意见…</translation>
    </message>
    <message>
        <source>Choose a video</source>
        <translation>选择视频</translation>
    </message>
    <message>
        <source>Compare two folders…</source>
        <translation>比较两个文件夹…</translation>
    </message>
    <message>
        <source>Find unused footage…</source>
        <translation>查找未使用的素材…</translation>
    </message>
    <message>
        <source>Save a video as a timeline…</source>
        <translation>将视频另存为时间线…</translation>
    </message>
    <message>
        <source>Scan now</source>
        <translation>立即扫描</translation>
    </message>
    <message>
        <source>About Provena Desktop</source>
        <translation>关于 Provena Desktop</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Open the log</source>
        <translation>打开日志</translation>
    </message>
    <message>
        <source>Export the keep/drop list</source>
        <translation>导出保留/舍弃列表</translation>
    </message>
    <message>
        <source>Mark</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>In the viewer</source>
        <translation>查看器</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Files and pages</source>
        <translation>文件与页面</translation>
    </message>
</context>
<context>
    <name>ModelDialog</name>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用此模型</translation>
    </message>
    <message>
        <source>Name a DINOv2 or CLIP model on Hugging Face, or a folder that holds one. Your files stay here.</source>
        <translation>填写 Hugging Face 上的 DINOv2 或 CLIP 模型名称，或存有模型的文件夹。你的文件不会离开本机。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>{0} is not on this machine. It can be fetched from Hugging Face.</source>
        <translation>本机上没有 {0}。可以从 Hugging Face 获取。</translation>
    </message>
    <message>
        <source>Download the model?</source>
        <translation>下载模型？</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
</context>
<context>
    <name>NameOffer</name>
    <message>
        <source>Give the keeper this file&apos;s &amp;name and place</source>
        <translation>让保留的文件使用此文件的名称和位置(&amp;N)</translation>
    </message>
    <message>
        <source>Not possible: {0}</source>
        <translation>无法做到：{0}</translation>
    </message>
    <message>
        <source>{0} would become {1}</source>
        <translation>{0} 将变为 {1}</translation>
    </message>
    <message>
        <source>Possible for {0} of those selected</source>
        <translation>所选文件中有 {0} 个可以</translation>
    </message>
</context>
<context>
    <name>Notice</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>OpenLibrary</name>
    <message>
        <source>marks</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>“not duplicates”</source>
        <translation>“不是重复”</translation>
    </message>
</context>
<context>
    <name>OpinionDialog</name>
    <message>
        <source>Ask for a second opinion</source>
        <translation>征求第二意见</translation>
    </message>
    <message>
        <source>Continue…</source>
        <translation>继续…</translation>
    </message>
    <message>
        <source>A vision model can advise on similar and borderline pairs. It never changes a match or a mark.</source>
        <translation>视觉模型可以对相似和临界的配对给出建议。它绝不会更改匹配或标记。</translation>
    </message>
    <message>
        <source>A key is taken from {0} or the system keyring, and is not stored.</source>
        <translation>密钥取自 {0} 或系统密钥环，不会被存储。</translation>
    </message>
    <message>
        <source>OpenAI-compatible address</source>
        <translation>兼容 OpenAI 的地址</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>No borderline pair is left to ask this model about.</source>
        <translation>没有需要再询问此模型的临界配对。</translation>
    </message>
    <message>
        <source>Pairs: {0}. Frames: {1}. They will go to {2} at {3}. No file name is sent.</source>
        <translation>配对：{0}。帧：{1}。它们将发送给位于 {3} 的 {2}。不会发送文件名。</translation>
    </message>
    <message>
        <source>Send these frames?</source>
        <translation>发送这些帧？</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Pairs answered: {0}. The advice is shown on their lanes, and can sort and filter the groups.</source>
        <translation>已答复的配对：{0}。建议显示在各自的轨道上，并可用于排序和筛选分组。</translation>
    </message>
    <message>
        <source>Second opinion</source>
        <translation>第二意见</translation>
    </message>
</context>
<context>
    <name>Options</name>
    <message>
        <source>Exact copies only</source>
        <translation>仅完全相同的副本</translation>
    </message>
    <message>
        <source>Also edited versions</source>
        <translation>包括编辑过的版本</translation>
    </message>
    <message>
        <source>Also plain copies</source>
        <translation>包括普通副本</translation>
    </message>
    <message>
        <source>Re-encoded, resized or trimmed</source>
        <translation>重新编码、缩放或剪短</translation>
    </message>
    <message>
        <source>Mirrored, cropped, straightened, recoloured, captioned or retimed</source>
        <translation>镜像、裁剪、拉直、调色、加字幕或变速</translation>
    </message>
    <message>
        <source>Only the selected groups</source>
        <translation>仅所选的组</translation>
    </message>
    <message>
        <source>Anywhere</source>
        <translation>任何位置</translation>
    </message>
    <message>
        <source>For a copy in another folder</source>
        <translation>仅当副本在另一个文件夹</translation>
    </message>
    <message>
        <source>For a copy in the same folder</source>
        <translation>仅当副本在同一个文件夹</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Only from a folder…</source>
        <translation>仅从某个文件夹…</translation>
    </message>
    <message>
        <source>Only from {0}</source>
        <translation>仅从 {0}</translation>
    </message>
    <message>
        <source>Keeper rules, in order</source>
        <translation>保留规则（按顺序）</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>舍弃</translation>
    </message>
    <message>
        <source>Keep by the first rule that decides</source>
        <translation>按第一条能分出高下的规则保留</translation>
    </message>
</context>
<context>
    <name>PairView</name>
    <message>
        <source>Progress of the comparison</source>
        <translation>比较进度</translation>
    </message>
    <message>
        <source>Compare again</source>
        <translation>重新比较</translation>
    </message>
    <message>
        <source>Look for lesser copies</source>
        <translation>查找较差的副本</translation>
    </message>
    <message>
        <source>Decodes the videos, photos and recordings, to count those that lose nothing to a better copy</source>
        <translation>解码视频、照片和录音，统计有更好副本且舍弃后毫无损失的文件</translation>
    </message>
    <message>
        <source>First folder</source>
        <translation>第一个文件夹</translation>
    </message>
    <message>
        <source>Second folder</source>
        <translation>第二个文件夹</translation>
    </message>
    <message>
        <source>Reading {0} and {1}…</source>
        <translation>正在读取 {0} 和 {1}…</translation>
    </message>
    <message>
        <source>{0} has {1} that {2} lacks. Any file that is found nowhere else stays where it is.</source>
        <translation>{0} 有 {1}是 {2} 中没有的。别处都没有的文件会留在原处。</translation>
    </message>
    <message>
        <source>&amp;Copy across, then mark</source>
        <translation>先复制过去，再标记(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Only mark it</source>
        <translation>只标记(&amp;O)</translation>
    </message>
    <message>
        <source>Copy the leftovers across first?</source>
        <translation>先把剩余文件复制过去？</translation>
    </message>
    <message>
        <source>Marking the folder</source>
        <translation>正在标记文件夹</translation>
    </message>
    <message>
        <source>Files move only within the library, which checks each against a copy that it follows. Add {0}?</source>
        <translation>只有素材库中的文件才能移动，且每个文件都要与库中的副本核对。要添加 {0} 吗？</translation>
    </message>
    <message>
        <source>Add to the library?</source>
        <translation>添加到素材库？</translation>
    </message>
    <message>
        <source>&amp;Add, then mark</source>
        <translation>先添加，再标记(&amp;A)</translation>
    </message>
    <message>
        <source>Copies {0} from {1} into {2}. Each copy is read back, and nothing is overwritten.</source>
        <translation>将 {0}从 {1} 复制到 {2}。每个副本都会读回核对，不会覆盖任何文件。</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy the leftovers across?</source>
        <translation>把剩余文件复制过去？</translation>
    </message>
    <message>
        <source>{0} could not be copied</source>
        <translation>{0}无法复制</translation>
    </message>
    <message>
        <source>Copying across</source>
        <translation>正在复制</translation>
    </message>
</context>
<context>
    <name>Pane</name>
    <message>
        <source>Copy {0} across…</source>
        <translation>把 {0}复制过去…</translation>
    </message>
    <message>
        <source>Nothing to copy across</source>
        <translation>没有需要复制的文件</translation>
    </message>
    <message>
        <source>Keep folder</source>
        <translation>保留文件夹</translation>
    </message>
    <message>
        <source>Drop folder</source>
        <translation>舍弃文件夹</translation>
    </message>
    <message>
        <source>In the other folder: {0}</source>
        <translation>在另一个文件夹中：{0}</translation>
    </message>
</context>
<context>
    <name>PassedOver</name>
    <message>
        <source>Look inside them</source>
        <translation>检查其内容</translation>
    </message>
    <message>
        <source>Finds media that have no extension or a wrong one, such as recovered files</source>
        <translation>找出没有扩展名或扩展名有误的媒体文件，例如恢复出来的文件</translation>
    </message>
    <message>
        <source>with no extension</source>
        <translation>无扩展名</translation>
    </message>
    <message>
        <source>The scan passed over {0}: {1}</source>
        <translation>扫描略过了 {0}：{1}</translation>
    </message>
    <message>
        <source>Include {0}</source>
        <translation>一并扫描 {0}</translation>
    </message>
</context>
<context>
    <name>PhotoCanvas</name>
    <message>
        <source>Pictures A and B</source>
        <translation>画面 A 和 B</translation>
    </message>
    <message>
        <source>This file is offline. Connect its drive to see it in full.</source>
        <translation>此文件已离线。连接它所在的驱动器即可查看原图。</translation>
    </message>
    <message>
        <source>This file cannot be shown: {0}</source>
        <translation>无法显示此文件：{0}</translation>
    </message>
    <message>
        <source>Its picture shows once the scan has opened it.</source>
        <translation>扫描打开它之后才会显示画面。</translation>
    </message>
    <message>
        <source>reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>reduced</source>
        <translation>已缩小</translation>
    </message>
</context>
<context>
    <name>PhotoEvidence</name>
    <message>
        <source>rule “{0}”</source>
        <translation>规则“{0}”</translation>
    </message>
    <message>
        <source>Exact: the files have the same SHA-256</source>
        <translation>完全相同：文件的 SHA-256 一致</translation>
    </message>
    <message>
        <source>closest hashes {0} bits apart</source>
        <translation>最接近的哈希相差 {0} 位</translation>
    </message>
    <message>
        <source>method {0}</source>
        <translation>方法 {0}</translation>
    </message>
    <message>
        <source>No match: a picture is black, blank or too plain to compare</source>
        <translation>不匹配：有一张图全黑、空白或过于单调，无法比较</translation>
    </message>
    <message>
        <source>No match: neither the whole nor any part of one is found in the other</source>
        <translation>不匹配：一张图的整体和局部都未在另一张中找到</translation>
    </message>
    <message>
        <source>No match: the pictures differ when they are laid over each other</source>
        <translation>不匹配：画面叠合后存在差异</translation>
    </message>
    <message>
        <source>{0} of {1} blocks agree</source>
        <translation>{1} 个区块中有 {0} 个一致</translation>
    </message>
    <message>
        <source>B has {0} of A&apos;s real resolution</source>
        <translation>B 的实际分辨率是 A 的 {0}</translation>
    </message>
    <message>
        <source>tilted by {0}°</source>
        <translation>倾斜 {0}°</translation>
    </message>
    <message>
        <source>B has {0} of A&apos;s sharpness</source>
        <translation>B 的清晰度是 A 的 {0}</translation>
    </message>
</context>
<context>
    <name>PhotoFace</name>
    <message>
        <source>Space flicker · Z zoom</source>
        <translation>空格 交替 · Z 缩放</translation>
    </message>
    <message>
        <source>A and B are the same, byte for byte</source>
        <translation>A 和 B 逐字节相同</translation>
    </message>
    <message>
        <source>A and B are of one scene, but are not lined up</source>
        <translation>A 与 B 属于同一场景，但未对齐</translation>
    </message>
    <message>
        <source>{0} is the frame of {1} at {2}</source>
        <translation>{0} 是 {1} 在 {2} 处的一帧</translation>
    </message>
    <message>
        <source>{0} of B looks like A; {1} of A looks like B</source>
        <translation>B 的 {0} 与 A 相似；A 的 {1} 与 B 相似</translation>
    </message>
    <message>
        <source>{0} of B is in A; {1} of A is in B</source>
        <translation>B 的 {0} 在 A 中；A 的 {1} 在 B 中</translation>
    </message>
</context>
<context>
    <name>PhotoViewer</name>
    <message>
        <source>Side by side</source>
        <translation>并排</translation>
    </message>
    <message>
        <source>Wipe</source>
        <translation>划像</translation>
    </message>
    <message>
        <source>Flicker</source>
        <translation>交替</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Next view</source>
        <translation>下一种视图</translation>
    </message>
    <message>
        <source>Line up</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>Undo flips, turns and crops (L)</source>
        <translation>还原翻转、旋转和裁剪 (L)</translation>
    </message>
    <message>
        <source>Outlines</source>
        <translation>轮廓</translation>
    </message>
    <message>
        <source>Draw crops and the places that differ (H)</source>
        <translation>标出裁剪范围和不同之处 (H)</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适合窗口</translation>
    </message>
    <message>
        <source>Real pixels</source>
        <translation>实际像素</translation>
    </message>
    <message>
        <source>Zoom both pictures until the finer one is at 100% (Z)</source>
        <translation>同时缩放两张图，使较精细的一张为 100% (Z)</translation>
    </message>
    <message>
        <source>Next place</source>
        <translation>下一处</translation>
    </message>
    <message>
        <source>Show the other side</source>
        <translation>显示另一张</translation>
    </message>
    <message>
        <source>Previous place</source>
        <translation>上一处</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Pan up</source>
        <translation>向上平移</translation>
    </message>
    <message>
        <source>Pan down</source>
        <translation>向下平移</translation>
    </message>
    <message>
        <source>Move the wipe left</source>
        <translation>左移划像线</translation>
    </message>
    <message>
        <source>Move the wipe right</source>
        <translation>右移划像线</translation>
    </message>
    <message>
        <source>{0} places differ</source>
        <translation>有 {0} 处不同</translation>
    </message>
    <message>
        <source>{0} cannot be shown in full: {1}</source>
        <translation>无法以原尺寸显示 {0}：{1}</translation>
    </message>
    <message>
        <source>1 place differs</source>
        <translation>有 1 处不同</translation>
    </message>
    <message>
        <source>B is shown mirrored, to line up</source>
        <translation>为了对齐，B 以镜像显示</translation>
    </message>
    <message>
        <source>B is shown turned, to line up</source>
        <translation>为了对齐，B 已旋转显示</translation>
    </message>
</context>
<context>
    <name>Plot</name>
    <message>
        <source>Nothing to plot</source>
        <translation>没有可绘制的内容</translation>
    </message>
</context>
<context>
    <name>PreferencesDialog</name>
    <message>
        <source>Preferences</source>
        <translation>首选项</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Go on watching from the tray when the window is closed</source>
        <translation>关闭窗口后在托盘中继续监视</translation>
    </message>
    <message>
        <source>This desktop has no tray to go on watching from</source>
        <translation>此桌面没有托盘，无法在其中继续监视</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Another language shows from the next start.</source>
        <translation>更改语言后，下次启动时生效。</translation>
    </message>
</context>
<context>
    <name>Projects</name>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>No projects or playlists were found in the library&apos;s folders. Add one that lies elsewhere.</source>
        <translation>素材库的文件夹中没有找到项目或播放列表。可以添加位于别处的项目。</translation>
    </message>
    <message>
        <source>What the project uses</source>
        <translation>项目使用的文件</translation>
    </message>
    <message>
        <source>It refers to</source>
        <translation>引用</translation>
    </message>
    <message>
        <source>Which is</source>
        <translation>对应的文件</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>For a project that you added. One in the library&apos;s folders always counts.</source>
        <translation>用于你添加的项目。素材库文件夹中的项目始终有效。</translation>
    </message>
    <message>
        <source>Add a project…</source>
        <translation>添加项目…</translation>
    </message>
    <message>
        <source>Add a project</source>
        <translation>添加项目</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Find unused footage…</source>
        <translation>查找未使用的素材…</translation>
    </message>
    <message>
        <source>A file that a project uses is never suggested. No project is ever written to.</source>
        <translation>项目使用的文件不会被建议舍弃。项目文件不会被写入。</translation>
    </message>
    <message>
        <source>Could not be read</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Uses {0}</source>
        <translation>使用 {0}</translation>
    </message>
    <message>
        <source>{0} not found</source>
        <translation>{0} 个未找到</translation>
    </message>
    <message>
        <source>{0}, such as {1}</source>
        <translation>{0}，例如 {1}</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>It is not known what it uses.</source>
        <translation>不知道它使用哪些文件。</translation>
    </message>
    <message>
        <source>Reading the project</source>
        <translation>正在读取项目</translation>
    </message>
    <message>
        <source>Looking for projects</source>
        <translation>正在查找项目</translation>
    </message>
</context>
<context>
    <name>QueryBar</name>
    <message>
        <source>Filter by name or folder</source>
        <translation>按名称或文件夹筛选</translation>
    </message>
    <message>
        <source>Sort the groups</source>
        <translation>组的排序</translation>
    </message>
    <message>
        <source>Limit the groups</source>
        <translation>组的筛选</translation>
    </message>
    <message>
        <source>Most space to free first</source>
        <translation>可释放空间最多的在前</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By folder</source>
        <translation>按文件夹</translation>
    </message>
    <message>
        <source>Largest first</source>
        <translation>最大的在前</translation>
    </message>
    <message>
        <source>Highest coverage first</source>
        <translation>覆盖率最高的在前</translation>
    </message>
    <message>
        <source>Not yet reviewed first</source>
        <translation>未审阅的在前</translation>
    </message>
    <message>
        <source>By second opinion</source>
        <translation>按第二意见</translation>
    </message>
    <message>
        <source>{0} only</source>
        <translation>仅{0}</translation>
    </message>
    <message>
        <source>Every medium</source>
        <translation>所有媒体类型</translation>
    </message>
    <message>
        <source>Reviewed or not</source>
        <translation>不论是否已审阅</translation>
    </message>
    <message>
        <source>Not yet reviewed</source>
        <translation>尚未审阅</translation>
    </message>
    <message>
        <source>Copies anywhere</source>
        <translation>任何位置的副本</translation>
    </message>
    <message>
        <source>Across followed folders only</source>
        <translation>仅跨文件夹的副本</translation>
    </message>
    <message>
        <source>Within one followed folder only</source>
        <translation>仅同一文件夹内的副本</translation>
    </message>
    <message>
        <source>Has a copy in a folder…</source>
        <translation>在某个文件夹中有副本…</translation>
    </message>
    <message>
        <source>{0} or more</source>
        <translation>{0} 及以上</translation>
    </message>
    <message>
        <source>Any size</source>
        <translation>任意大小</translation>
    </message>
    <message>
        <source>Any coverage</source>
        <translation>任意覆盖率</translation>
    </message>
    <message>
        <source>Every file wholly covered</source>
        <translation>每个文件都被完全覆盖</translation>
    </message>
    <message>
        <source>Some file only partly covered</source>
        <translation>有文件只被部分覆盖</translation>
    </message>
    <message>
        <source>Second opinion: {0}</source>
        <translation>第二意见：{0}</translation>
    </message>
    <message>
        <source>Any second opinion, or none</source>
        <translation>不论第二意见</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Filtered</source>
        <translation>已筛选</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Only: {0}</source>
        <translation>仅：{0}</translation>
    </message>
    <message>
        <source>A copy in: {0}</source>
        <translation>副本位于：{0}</translation>
    </message>
</context>
<context>
    <name>RecordingFace</name>
    <message>
        <source>Space play · S hear the other</source>
        <translation>空格 播放 · S 听另一个</translation>
    </message>
</context>
<context>
    <name>RelatedList</name>
    <message>
        <source>Groups of related shots</source>
        <translation>相关镜头分组</translation>
    </message>
    <message>
        <source>No shots are this similar.</source>
        <translation>没有达到此相似度的镜头。</translation>
    </message>
    <message>
        <source>{0} shots</source>
        <translation>{0} 个镜头</translation>
    </message>
</context>
<context>
    <name>RelatedPage</name>
    <message>
        <source>Choose a model…</source>
        <translation>选择模型…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Similarity</source>
        <translation>相似度</translation>
    </message>
    <message>
        <source>Related shots are never suggested for dropping. Enter opens a shot&apos;s file.</source>
        <translation>相关镜头绝不会被建议舍弃。按 Enter 打开镜头所在的文件。</translation>
    </message>
    <message>
        <source>This needs an optional extra. In a clone of Provena Desktop, run:
{0}</source>
        <translation>此功能需要可选组件。请在 Provena Desktop 的克隆目录中运行：
{0}</translation>
    </message>
    <message>
        <source>Related shots are off</source>
        <translation>相关镜头未开启</translation>
    </message>
    <message>
        <source>An image model on this machine can find the same scene from another camera, take or moment.</source>
        <translation>本机上的图像模型可以找出同一场景的其他机位、其他拍摄或其他时刻。</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Looking for related shots…</source>
        <translation>正在查找相关镜头…</translation>
    </message>
    <message>
        <source>Similarity of {0} or more</source>
        <translation>相似度不低于 {0}</translation>
    </message>
    <message>
        <source>Related shots could not be found</source>
        <translation>无法查找相关镜头</translation>
    </message>
</context>
<context>
    <name>RepeatList</name>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>✓ Keep</source>
        <translation>✓ 保留</translation>
    </message>
    <message>
        <source>✕ Drop</source>
        <translation>✕ 舍弃</translation>
    </message>
</context>
<context>
    <name>ReportPage</name>
    <message>
        <source>In the library</source>
        <translation>素材库中</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>Duplicate or near-duplicate</source>
        <translation>重复或近似重复</translation>
    </message>
    <message>
        <source>Can be freed</source>
        <translation>可释放</translation>
    </message>
    <message>
        <source>By folder</source>
        <translation>按文件夹</translation>
    </message>
    <message>
        <source>By kind of change</source>
        <translation>按变化类型</translation>
    </message>
    <message>
        <source>Who copies whom</source>
        <translation>谁复制了谁</translation>
    </message>
    <message>
        <source>Most copied</source>
        <translation>被复制最多</translation>
    </message>
    <message>
        <source>Check a sample…</source>
        <translation>抽样检查…</translation>
    </message>
    <message>
        <source>Save as HTML…</source>
        <translation>另存为 HTML…</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Medium</source>
        <translation>媒体类型</translation>
    </message>
    <message>
        <source>Still loading the groups…</source>
        <translation>仍在载入分组…</translation>
    </message>
    <message>
        <source>(no folder)</source>
        <translation>（无文件夹）</translation>
    </message>
    <message>
        <source>has copies from {0}</source>
        <translation>含有来自 {0} 的副本</translation>
    </message>
    <message>
        <source>has copies of its own files</source>
        <translation>含有自身文件的副本</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0}，共 {1}</translation>
    </message>
    <message>
        <source>{0} not read</source>
        <translation>{0}未读取</translation>
    </message>
    <message>
        <source>{0} in all</source>
        <translation>共 {0}</translation>
    </message>
    <message>
        <source>by dropping whole copies</source>
        <translation>通过舍弃完整副本</translation>
    </message>
    <message>
        <source>No duplicates</source>
        <translation>没有重复</translation>
    </message>
    <message>
        <source>Solid bars are duplicates, and striped ones similar. Choose a figure to see its groups.</source>
        <translation>实心条表示重复，条纹表示相似。选择一个数字可查看对应的组。</translation>
    </message>
    <message>
        <source>Save the report</source>
        <translation>保存报告</translation>
    </message>
</context>
<context>
    <name>ReviewPage</name>
    <message>
        <source>Opening the library…</source>
        <translation>正在打开素材库…</translation>
    </message>
    <message>
        <source>Clear identical files…</source>
        <translation>清理相同文件…</translation>
    </message>
    <message>
        <source>Suggest marks…</source>
        <translation>建议标记…</translation>
    </message>
    <message>
        <source>Review and apply…</source>
        <translation>检查并应用…</translation>
    </message>
    <message>
        <source>Protect this file&apos;s folder</source>
        <translation>保护此文件所在的文件夹</translation>
    </message>
    <message>
        <source>The scan passed over {0}; the Library page counts them.</source>
        <translation>扫描略过了 {0}；“素材库”页面有统计。</translation>
    </message>
    <message>
        <source>This takes a few seconds.</source>
        <translation>这需要几秒钟。</translation>
    </message>
    <message>
        <source>Drawing the demo&apos;s files…</source>
        <translation>正在生成演示文件…</translation>
    </message>
    <message>
        <source>Looking for duplicates…</source>
        <translation>正在查找重复…</translation>
    </message>
    <message>
        <source>Groups appear here as they are found.</source>
        <translation>找到的分组会陆续显示在这里。</translation>
    </message>
    <message>
        <source>The library has {0}. Add a folder, or drop one here, to look further.</source>
        <translation>素材库中有 {0}。添加文件夹或将其拖到这里，以继续查找。</translation>
    </message>
    <message>
        <source>No duplicates</source>
        <translation>没有重复</translation>
    </message>
    <message>
        <source>Drop a folder here, or add one. Nothing on disk changes until you review and apply.</source>
        <translation>将文件夹拖到这里，或添加一个。在你检查并应用之前，磁盘上的内容不会改变。</translation>
    </message>
    <message>
        <source>Find your duplicate videos, photos and recordings</source>
        <translation>查找重复的视频、照片和录音</translation>
    </message>
    <message>
        <source>{0} selected. Marks and rules are for them all.</source>
        <translation>已选择 {0}。标记和规则将作用于全部。</translation>
    </message>
    <message>
        <source>{0} is protected. The Library page can change that.</source>
        <translation>{0} 已受保护。可在“素材库”页面更改。</translation>
    </message>
</context>
<context>
    <name>Ruler</name>
    <message>
        <source>Playhead</source>
        <translation>播放头</translation>
    </message>
    <message>
        <source>Drag to scrub. Turn the wheel here, or press + and −, to zoom.</source>
        <translation>拖动以浏览。在此滚动滚轮，或按 + 和 − 缩放。</translation>
    </message>
    <message>
        <source>Matched</source>
        <translation>已匹配</translation>
    </message>
    <message>
        <source>Found nowhere else</source>
        <translation>别处没有</translation>
    </message>
</context>
<context>
    <name>SampleDialog</name>
    <message>
        <source>Check a sample</source>
        <translation>抽样检查</translation>
    </message>
    <message>
        <source>Not the same (N)</source>
        <translation>不相同 (N)</translation>
    </message>
    <message>
        <source>The same (Y)</source>
        <translation>相同 (Y)</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>A pair that you reject is remembered as “not duplicates”.</source>
        <translation>你否决的配对会被记为“不是重复”。</translation>
    </message>
    <message>
        <source>Pair {0} of {1}</source>
        <translation>第 {0} 对，共 {1} 对</translation>
    </message>
    <message>
        <source>No match is left to check. Exact copies need no check.</source>
        <translation>没有需要检查的匹配了。完全相同的副本无需检查。</translation>
    </message>
</context>
<context>
    <name>SettingsDialog</name>
    <message>
        <source>Library settings</source>
        <translation>素材库设置</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Strictness</source>
        <translation>严格程度</translation>
    </message>
    <message>
        <source>Pictures agree within (bits of 256)</source>
        <translation>画面一致的最大距离（256 位中）</translation>
    </message>
    <message>
        <source>Votes that a match needs</source>
        <translation>匹配所需票数</translation>
    </message>
    <message>
        <source>Least agreement of motion</source>
        <translation>运动的最低一致度</translation>
    </message>
    <message>
        <source>Least coverage of a copy</source>
        <translation>副本的最低覆盖率</translation>
    </message>
    <message>
        <source>Samples a second</source>
        <translation>每秒样本数</translation>
    </message>
    <message>
        <source>Look-alikes to decode for each video</source>
        <translation>每个视频最多解码的相似项</translation>
    </message>
    <message>
        <source>Cores to use</source>
        <translation>使用的核心数</translation>
    </message>
    <message>
        <source>Minutes between rescans</source>
        <translation>重新扫描间隔（分钟）</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Decode on the graphics card where it can</source>
        <translation>尽可能使用显卡解码</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Matching</source>
        <translation>匹配</translation>
    </message>
    <message>
        <source>A change here matches the library again, and decodes only near misses.</source>
        <translation>更改此处会重新匹配素材库，只解码差一点就匹配的文件。</translation>
    </message>
    <message>
        <source>Scanning</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Another sampling rate decodes every file again. Your marks stay.</source>
        <translation>更改采样率会重新解码所有文件。你的标记会保留。</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Tier</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Next group</source>
        <translation>下一个分组</translation>
    </message>
    <message>
        <source>Previous group</source>
        <translation>上一个分组</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Select all groups</source>
        <translation>选择所有分组</translation>
    </message>
    <message>
        <source>Select the next group too</source>
        <translation>同时选择下一个分组</translation>
    </message>
    <message>
        <source>Select the previous group too</source>
        <translation>同时选择上一个分组</translation>
    </message>
    <message>
        <source>Still loading the groups…</source>
        <translation>仍在载入分组…</translation>
    </message>
    <message>
        <source>{0} of {1} reviewed</source>
        <translation>已审阅 {0} / {1}</translation>
    </message>
    <message>
        <source>No group here passes the filter.</source>
        <translation>这里没有符合筛选条件的分组。</translation>
    </message>
    <message>
        <source>No groups here.</source>
        <translation>这里没有分组。</translation>
    </message>
</context>
<context>
    <name>StageStrip</name>
    <message>
        <source>1. Identical files</source>
        <translation>1. 完全相同的文件</translation>
    </message>
    <message>
        <source>Compares the files that have the same size.</source>
        <translation>比较大小相同的文件。</translation>
    </message>
    <message>
        <source>2. Likely copies</source>
        <translation>2. 可能的副本</translation>
    </message>
    <message>
        <source>Reads small files whole, and large ones if a few of their key frames are found elsewhere.</source>
        <translation>完整读取小文件；大文件只在其少量关键帧出现在别处时才完整读取。</translation>
    </message>
    <message>
        <source>3. Everything</source>
        <translation>3. 全部</translation>
    </message>
    <message>
        <source>Reads all the rest, at low priority.</source>
        <translation>以低优先级读取其余所有文件。</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>{0} left</source>
        <translation>剩余 {0}</translation>
    </message>
</context>
<context>
    <name>StandingLine</name>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>It could not be checked: {0}</source>
        <translation>无法检查：{0}</translation>
    </message>
</context>
<context>
    <name>SuggestDialog</name>
    <message>
        <source>Suggest marks</source>
        <translation>建议标记</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Leave toss-ups to me</source>
        <translation>难分高下的由我决定</translation>
    </message>
    <message>
        <source>Of a toss-up, keep the larger</source>
        <translation>难分高下时保留较大的</translation>
    </message>
    <message>
        <source>Of a toss-up, keep the smaller</source>
        <translation>难分高下时保留较小的</translation>
    </message>
    <message>
        <source>Of a toss-up, keep the older</source>
        <translation>难分高下时保留较旧的</translation>
    </message>
    <message>
        <source>Of a toss-up, keep the newer</source>
        <translation>难分高下时保留较新的</translation>
    </message>
    <message>
        <source>Keep the one in a folder…</source>
        <translation>保留某个文件夹中的…</translation>
    </message>
    <message>
        <source>Keep the one in {0}</source>
        <translation>保留 {0} 中的</translation>
    </message>
    <message>
        <source>Toss-ups</source>
        <translation>难分高下</translation>
    </message>
    <message>
        <source>Leave out the selected</source>
        <translation>排除所选项</translation>
    </message>
    <message>
        <source>Take these marks</source>
        <translation>采用这些标记</translation>
    </message>
    <message>
        <source>A file is suggested only if the one that stays has all its picture, sound, tags and companions, is not the later generation, and lies in as lasting a place. Each is checked again when you apply. Marks made by hand stay.</source>
        <translation>只有当保留的文件包含某个文件的全部画面、声音、标签和附属文件，不是更晚的一代，且位置同样稳妥时，才会建议舍弃该文件。应用时会再次逐一核对。手动标记保持不变。</translation>
    </message>
    <message>
        <source>Working them out…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>{0} to drop, freeing {1}</source>
        <translation>将舍弃 {0}，释放 {1}</translation>
    </message>
</context>
<context>
    <name>TimelineDialog</name>
    <message>
        <source>Save as timeline</source>
        <translation>另存为时间线</translation>
    </message>
    <message>
        <source>Cuts</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>At</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>From</source>
        <translation>入点</translation>
    </message>
    <message>
        <source>The source of {0} of {1} is known. Any other part is left as a gap.</source>
        <translation>{1} 中有 {0} 的来源已知。其余部分留作空隙。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>Saved {0}.</source>
        <translation>已保存 {0}。</translation>
    </message>
</context>
<context>
    <name>TopBar</name>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Progress of the scan</source>
        <translation>扫描进度</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Scan now</source>
        <translation>立即扫描</translation>
    </message>
    <message>
        <source>+ Add folder</source>
        <translation>+ 添加文件夹</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>{0} failed</source>
        <translation>{0} 个失败</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>folders offline: {0}</source>
        <translation>离线文件夹：{0}</translation>
    </message>
    <message>
        <source>watching for changes</source>
        <translation>正在监视变化</translation>
    </message>
    <message>
        <source>not watching</source>
        <translation>未在监视</translation>
    </message>
</context>
<context>
    <name>Transport</name>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Back a second</source>
        <translation>后退一秒</translation>
    </message>
    <message>
        <source>On a second</source>
        <translation>前进一秒</translation>
    </message>
    <message>
        <source>Previous edge of a match</source>
        <translation>上一个匹配边界</translation>
    </message>
    <message>
        <source>Next edge of a match</source>
        <translation>下一个匹配边界</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>A and B do not match here</source>
        <translation>A 和 B 在此处不匹配</translation>
    </message>
    <message>
        <source>{0} s</source>
        <translation>{0} 秒</translation>
    </message>
    <message>
        <source>Locked ({0})</source>
        <translation>已锁定（{0}）</translation>
    </message>
    <message>
        <source>{0} of {1} samples agree</source>
        <translation>{1} 个样本中有 {0} 个一致</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Provena Desktop is watching your folders</source>
        <translation>Provena Desktop 正在监视你的文件夹</translation>
    </message>
    <message>
        <source>Show the window</source>
        <translation>显示窗口</translation>
    </message>
    <message>
        <source>New duplicates: {0} to review.</source>
        <translation>发现新的重复：{0}待审阅。</translation>
    </message>
</context>
<context>
    <name>TreeView</name>
    <message>
        <source>No files here.</source>
        <translation>这里没有文件。</translation>
    </message>
    <message>
        <source>{0} more</source>
        <translation>另有 {0}</translation>
    </message>
    <message>
        <source>✓ all {0} in both</source>
        <translation>✓ {0} 个两边都有</translation>
    </message>
    <message>
        <source>✓ in both</source>
        <translation>✓ 两边都有</translation>
    </message>
    <message>
        <source>{0} only here</source>
        <translation>{0} 个仅在此处</translation>
    </message>
    <message>
        <source>{0} not known</source>
        <translation>{0} 个未知</translation>
    </message>
    <message>
        <source>✓ there as {0}</source>
        <translation>✓ 另一边名为 {0}</translation>
    </message>
    <message>
        <source>✓ a lesser copy of {0}</source>
        <translation>✓ {0} 的较差副本</translation>
    </message>
    <message>
        <source>only here</source>
        <translation>仅在此处</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>UnusedDialog</name>
    <message>
        <source>Unused footage</source>
        <translation>未使用的素材</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>No unused footage was found here.</source>
        <translation>这里没有找到未使用的素材。</translation>
    </message>
    <message>
        <source>In {0}, and used by no project or export that the library knows: {1} ({2}).</source>
        <translation>位于 {0}，且未被素材库所知的任何项目或成片使用：{1}（{2}）。</translation>
    </message>
    <message>
        <source>Not known for {0} that no scan has read.</source>
        <translation>有 {0}尚未被扫描读取，情况未知。</translation>
    </message>
    <message>
        <source>Show the folder</source>
        <translation>显示文件夹</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Viewer</name>
    <message>
        <source>Previous frame</source>
        <translation>上一帧</translation>
    </message>
    <message>
        <source>Next frame</source>
        <translation>下一帧</translation>
    </message>
    <message>
        <source>Change the side that is heard</source>
        <translation>切换播放声音的一侧</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排</translation>
    </message>
    <message>
        <source>Wipe</source>
        <translation>划像</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Next view</source>
        <translation>下一种视图</translation>
    </message>
    <message>
        <source>Line up</source>
        <translation>对齐</translation>
    </message>
    <message>
        <source>Undo flips, turns and crops (L)</source>
        <translation>还原翻转、旋转和裁剪 (L)</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Zoom both pictures to 100% (Z)</source>
        <translation>将两个画面缩放到 100% (Z)</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Pan up</source>
        <translation>向上平移</translation>
    </message>
    <message>
        <source>Pan down</source>
        <translation>向下平移</translation>
    </message>
    <message>
        <source>Move the wipe left</source>
        <translation>左移划像线</translation>
    </message>
    <message>
        <source>Move the wipe right</source>
        <translation>右移划像线</translation>
    </message>
    <message>
        <source>Sound: {0}</source>
        <translation>声音：{0}</translation>
    </message>
    <message>
        <source>Sound off</source>
        <translation>静音</translation>
    </message>
    <message>
        <source>No sound device</source>
        <translation>没有声音设备</translation>
    </message>
</context>
<context>
    <name>WaveCanvas</name>
    <message>
        <source>Waveforms A and B</source>
        <translation>A 和 B 的波形</translation>
    </message>
    <message>
        <source>Heard</source>
        <translation>正在听</translation>
    </message>
    <message>
        <source>This file is offline. Connect its drive to play it.</source>
        <translation>此文件已离线。连接其驱动器后即可播放。</translation>
    </message>
    <message>
        <source>This file cannot be played: {0}</source>
        <translation>无法播放此文件：{0}</translation>
    </message>
    <message>
        <source>Its waveform shows once the scan has read it.</source>
        <translation>扫描读取此文件后才会显示波形。</translation>
    </message>
    <message>
        <source>This file is silent.</source>
        <translation>此文件是无声的。</translation>
    </message>
    <message>
        <source>This file has no sound here.</source>
        <translation>此文件在这里没有声音。</translation>
    </message>
</context>
<context>
    <name>WaveViewer</name>
    <message>
        <source>The side that is heard</source>
        <translation>收听哪一侧</translation>
    </message>
    <message>
        <source>Hear A</source>
        <translation>听 A</translation>
    </message>
    <message>
        <source>Hear B</source>
        <translation>听 B</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>同时</translation>
    </message>
    <message>
        <source>Back a tenth of a second</source>
        <translation>后退 0.1 秒</translation>
    </message>
    <message>
        <source>On a tenth of a second</source>
        <translation>前进 0.1 秒</translation>
    </message>
    <message>
        <source>Change the side that is heard</source>
        <translation>切换播放声音的一侧</translation>
    </message>
    <message>
        <source>Hear both sides</source>
        <translation>同时听两侧</translation>
    </message>
    <message>
        <source>Match loudness</source>
        <translation>匹配响度</translation>
    </message>
    <message>
        <source>Turn the louder side down to the other&apos;s loudness (L)</source>
        <translation>把较响的一侧调低到另一侧的响度 (L)</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Zoom both waveforms in on the playhead (Z)</source>
        <translation>在播放头处放大两个波形 (Z)</translation>
    </message>
    <message>
        <source>No sound device</source>
        <translation>没有声音设备</translation>
    </message>
    <message>
        <source>Equally loud</source>
        <translation>响度相同</translation>
    </message>
    <message>
        <source>{0} is {1} dB louder</source>
        <translation>{0} 响 {1} dB</translation>
    </message>
</context>
<context>
    <name>Window</name>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>试用演示</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Related</source>
        <translation>相关</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>素材库</translation>
    </message>
    <message>
        <source>Look up</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Add a folder</source>
        <translation>添加文件夹</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
</context>
<context>
    <name>Working</name>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
</context>
<context>
    <name>_FoldersDialog</name>
    <message>
        <source>Send folder</source>
        <translation>发送文件夹</translation>
    </message>
    <message>
        <source>Private folder</source>
        <translation>私有文件夹</translation>
    </message>
    <message>
        <source>Hashes and times under random IDs.</source>
        <translation>以随机 ID 记录的哈希和时间。</translation>
    </message>
    <message>
        <source>Optional. The file name for each ID.</source>
        <translation>可选。每个 ID 对应的文件名。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Choose: {0}</source>
        <translation>选择：{0}</translation>
    </message>
</context>
<context>
    <name>_Shots</name>
    <message>
        <source>similarity {0}</source>
        <translation>相似度 {0}</translation>
    </message>
    <message>
        <source>the anchor</source>
        <translation>基准</translation>
    </message>
</context>
<context>
    <name>chips</name>
    <message>
        <source>{0} found nowhere else</source>
        <translation>{0}别处没有</translation>
    </message>
    <message>
        <source>Sound of its own</source>
        <translation>有独有的声音</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>Protected</source>
        <translation>受保护</translation>
    </message>
    <message>
        <source>Editor&apos;s proxy</source>
        <translation>剪辑代理文件</translation>
    </message>
    <message>
        <source>{0} seen in full only here</source>
        <translation>{0} 仅在此处有完整画面</translation>
    </message>
    <message>
        <source>In {0}</source>
        <translation>位于{0}</translation>
    </message>
    <message>
        <source>Hard link</source>
        <translation>硬链接</translation>
    </message>
    <message>
        <source>Reviewed in another group</source>
        <translation>在其他分组中审阅</translation>
    </message>
    <message>
        <source>Shares a part</source>
        <translation>部分相同</translation>
    </message>
    <message>
        <source>Not fingerprinted yet</source>
        <translation>尚未提取指纹</translation>
    </message>
    <message>
        <source>Stays unless you confirm a loss</source>
        <translation>除非确认损失，否则保留</translation>
    </message>
    <message>
        <source>Suggested mark</source>
        <translation>建议的标记</translation>
    </message>
    <message>
        <source>Exact copy</source>
        <translation>完全相同的副本</translation>
    </message>
    <message>
        <source>Not lined up</source>
        <translation>未对齐</translation>
    </message>
    <message>
        <source>Looks like {0}</source>
        <translation>与 {0} 相似</translation>
    </message>
    <message>
        <source>Offset {0}</source>
        <translation>偏移 {0}</translation>
    </message>
    <message>
        <source>Heard the same moment</source>
        <translation>录到了同一时刻</translation>
    </message>
    <message>
        <source>The same sound</source>
        <translation>相同的声音</translation>
    </message>
    <message>
        <source>Another shot</source>
        <translation>另一次拍摄</translation>
    </message>
    <message>
        <source>Probably another shot</source>
        <translation>可能是另一次拍摄</translation>
    </message>
    <message>
        <source>Another exposure</source>
        <translation>曝光不同</translation>
    </message>
    <message>
        <source>Probably another take or mix</source>
        <translation>可能是另一次录制或混音</translation>
    </message>
    <message>
        <source>Similar, not a confirmed copy</source>
        <translation>相似，未确认为副本</translation>
    </message>
    <message>
        <source>Angles differ</source>
        <translation>角度不同</translation>
    </message>
    <message>
        <source>One is retouched</source>
        <translation>有一张修过图</translation>
    </message>
    <message>
        <source>One is inset in the other</source>
        <translation>一个嵌在另一个的画面中</translation>
    </message>
    <message>
        <source>Levels differ</source>
        <translation>音量不同</translation>
    </message>
    <message>
        <source>Tones differ</source>
        <translation>音色不同</translation>
    </message>
    <message>
        <source>Tempos differ</source>
        <translation>节奏快慢不同</translation>
    </message>
    <message>
        <source>Speed ×{0}</source>
        <translation>速度 ×{0}</translation>
    </message>
    <message>
        <source>Cuts differ</source>
        <translation>剪辑不同</translation>
    </message>
    <message>
        <source>Sizes differ</source>
        <translation>尺寸不同</translation>
    </message>
    <message>
        <source>Encodings differ</source>
        <translation>编码不同</translation>
    </message>
    <message>
        <source>Mirror images</source>
        <translation>互为镜像</translation>
    </message>
    <message>
        <source>Orientations differ</source>
        <translation>方向不同</translation>
    </message>
    <message>
        <source>Borders differ</source>
        <translation>边框不同</translation>
    </message>
    <message>
        <source>Framing differs</source>
        <translation>取景不同</translation>
    </message>
    <message>
        <source>Colours differ</source>
        <translation>颜色不同</translation>
    </message>
    <message>
        <source>Overlays differ</source>
        <translation>叠加内容不同</translation>
    </message>
    <message>
        <source>Speeds differ</source>
        <translation>速度不同</translation>
    </message>
    <message>
        <source>Frame rates differ</source>
        <translation>帧率不同</translation>
    </message>
    <message>
        <source>{0} parts</source>
        <translation>{0} 段</translation>
    </message>
</context>
<context>
    <name>details</name>
    <message>
        <source>{0} bytes</source>
        <translation>{0} 字节</translation>
    </message>
    <message>
        <source>Better than in another file</source>
        <translation>优于另一个文件</translation>
    </message>
    <message>
        <source>The contents differ</source>
        <translation>内容不同</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>fates</name>
    <message>
        <source>Stays. {0}</source>
        <translation>留在原处。{0}</translation>
    </message>
    <message>
        <source>Moves, and loses: {0}</source>
        <translation>将移走，并丢失：{0}</translation>
    </message>
    <message>
        <source>Moves, with its edits: {0}</source>
        <translation>将连同其编辑一起移走：{0}</translation>
    </message>
    <message>
        <source>{0} takes its place. Nothing is lost</source>
        <translation>原处留下{0}。不会丢失任何内容</translation>
    </message>
    <message>
        <source>Moves. Nothing is lost</source>
        <translation>将移走，没有任何损失</translation>
    </message>
    <message>
        <source>the keeper takes its name</source>
        <translation>保留的文件将使用它的名称</translation>
    </message>
    <message>
        <source>goes with it: {0}</source>
        <translation>一并移走：{0}</translation>
    </message>
    <message>
        <source>several folders</source>
        <translation>多个文件夹</translation>
    </message>
    <message>
        <source>{0} takes the place of each of {1}</source>
        <translation>{1}各自在原处留下{0}</translation>
    </message>
    <message>
        <source>Moves {0}, and removes emptied folders</source>
        <translation>移走 {0}，并移除因此变空的文件夹</translation>
    </message>
    <message>
        <source>the same folder</source>
        <translation>同一文件夹</translation>
    </message>
</context>
<context>
    <name>figures</name>
    <message>
        <source>{0} s</source>
        <translation>{0} 秒</translation>
    </message>
    <message>
        <source>{0} min</source>
        <translation>{0} 分钟</translation>
    </message>
    <message>
        <source>{0} h</source>
        <translation>{0} 小时</translation>
    </message>
    <message>
        <source>d MMM yyyy, HH:mm</source>
        <translation>yyyy年M月d日 HH:mm</translation>
    </message>
    <message>
        <source>1 file</source>
        <translation>1 个文件</translation>
    </message>
    <message>
        <source>{0} files</source>
        <translation>{0} 个文件</translation>
    </message>
    <message>
        <source>1 group</source>
        <translation>1 个分组</translation>
    </message>
    <message>
        <source>{0} groups</source>
        <translation>{0} 个分组</translation>
    </message>
</context>
<context>
    <name>heading</name>
    <message>
        <source>1 exact copy</source>
        <translation>1 个完全相同的副本</translation>
    </message>
    <message>
        <source>{0} exact copies</source>
        <translation>{0} 个完全相同的副本</translation>
    </message>
    <message>
        <source>1 copy</source>
        <translation>1 个副本</translation>
    </message>
    <message>
        <source>{0} copies</source>
        <translation>{0} 个副本</translation>
    </message>
    <message>
        <source>1 other copy</source>
        <translation>1 个其他副本</translation>
    </message>
    <message>
        <source>{0} other copies</source>
        <translation>{0} 个其他副本</translation>
    </message>
    <message>
        <source>1 look-alike</source>
        <translation>1 个相似文件</translation>
    </message>
    <message>
        <source>{0} look-alikes</source>
        <translation>{0} 个相似文件</translation>
    </message>
    <message>
        <source>1 that shares a part</source>
        <translation>1 个有部分重叠</translation>
    </message>
    <message>
        <source>{0} that share a part</source>
        <translation>{0} 个有部分重叠</translation>
    </message>
    <message>
        <source>1 other shot</source>
        <translation>另拍的 1 张</translation>
    </message>
    <message>
        <source>{0} other shots</source>
        <translation>另拍的 {0} 张</translation>
    </message>
    <message>
        <source>1 that sounds alike</source>
        <translation>1 个听起来相似</translation>
    </message>
    <message>
        <source>{0} that sound alike</source>
        <translation>{0} 个听起来相似</translation>
    </message>
    <message>
        <source>1 that shares its sound</source>
        <translation>1 个与它声音相同</translation>
    </message>
    <message>
        <source>{0} that share its sound</source>
        <translation>{0} 个与它声音相同</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>{0}: {1}</source>
        <translation>{0}：{1}</translation>
    </message>
    <message>
        <source>{0} is probably the original ({1}: {2})</source>
        <translation>{0} 很可能是原件（{1}：{2}）</translation>
    </message>
    <message>
        <source>B starts {0} after A</source>
        <translation>B 比 A 晚 {0} 开始</translation>
    </message>
    <message>
        <source>B starts {0} before A</source>
        <translation>B 比 A 早 {0} 开始</translation>
    </message>
    <message>
        <source>{0} shared</source>
        <translation>{0}相同</translation>
    </message>
    <message>
        <source>A and B start together</source>
        <translation>A 和 B 同时开始</translation>
    </message>
</context>
<context>
    <name>lanes</name>
    <message>
        <source>Zoom the ruler in</source>
        <translation>放大标尺</translation>
    </message>
    <message>
        <source>Zoom the ruler out</source>
        <translation>缩小标尺</translation>
    </message>
    <message>
        <source>Space play</source>
        <translation>空格 播放</translation>
    </message>
    <message>
        <source>A and B are the same, byte for byte</source>
        <translation>A 和 B 逐字节相同</translation>
    </message>
    <message>
        <source>A and B are of one scene, but are not lined up</source>
        <translation>A 与 B 属于同一场景，但未对齐</translation>
    </message>
    <message>
        <source>{0} of B is in A; {1} of A is in B</source>
        <translation>B 的 {0} 在 A 中；A 的 {1} 在 B 中</translation>
    </message>
    <message>
        <source>{0} of B sounds like A; {1} of A sounds like B</source>
        <translation>B 的 {0} 听起来像 A；A 的 {1} 听起来像 B</translation>
    </message>
    <message>
        <source>{0} of B looks like A; {1} of A looks like B</source>
        <translation>B 的 {0} 与 A 相似；A 的 {1} 与 B 相似</translation>
    </message>
    <message>
        <source>Playhead</source>
        <translation>播放头</translation>
    </message>
</context>
<context>
    <name>lookup</name>
    <message>
        <source>{0} found nowhere else</source>
        <translation>{0}别处没有</translation>
    </message>
    <message>
        <source>Your file</source>
        <translation>你的文件</translation>
    </message>
    <message>
        <source>At {0}</source>
        <translation>位于 {0}</translation>
    </message>
</context>
<context>
    <name>messages</name>
    <message>
        <source>3D layout</source>
        <translation>3D 布局</translation>
    </message>
    <message>
        <source>A clone</source>
        <translation>克隆</translation>
    </message>
    <message>
        <source>A clone where the file system has them, else a hard link, else a symbolic link.</source>
        <translation>文件系统支持时使用克隆，否则使用硬链接，再否则使用符号链接。</translation>
    </message>
    <message>
        <source>A developed picture, where the file that stays is raw</source>
        <translation>已显影的画面，而保留的文件是 RAW</translation>
    </message>
    <message>
        <source>A hard link</source>
        <translation>硬链接</translation>
    </message>
    <message>
        <source>A higher frame rate</source>
        <translation>更高的帧率</translation>
    </message>
    <message>
        <source>A more lasting place</source>
        <translation>更稳妥的位置</translation>
    </message>
    <message>
        <source>A picture that differs from the file that stays</source>
        <translation>与保留的文件不同的画面</translation>
    </message>
    <message>
        <source>A picture that is in no file that stays</source>
        <translation>所有保留的文件中都没有的画面</translation>
    </message>
    <message>
        <source>A place that was retouched in one of the two</source>
        <translation>两者之一中修过图的地方</translation>
    </message>
    <message>
        <source>A place where it is needed</source>
        <translation>需要它的位置</translation>
    </message>
    <message>
        <source>A pointer to the keeper&apos;s path, on any drive. It breaks if the keeper is moved or goes offline.</source>
        <translation>指向保留文件路径的指针，可跨驱动器。保留的文件被移动或离线时会失效。</translation>
    </message>
    <message>
        <source>A scheduler needs Dask. Install the extra: pip install &apos;.[cluster]&apos;</source>
        <translation>调度器需要 Dask。请安装附加组件：pip install &apos;.[cluster]&apos;</translation>
    </message>
    <message>
        <source>A second name for the keeper, on the same drive. An edit, a date or a permission applies to both.</source>
        <translation>保留的文件在同一驱动器上的另一个名称。编辑、日期和权限对两者同时生效。</translation>
    </message>
    <message>
        <source>A second opinion needs an optional extra: pip install &apos;.[opinion]&apos;</source>
        <translation>第二意见需要可选附加组件：pip install &apos;.[opinion]&apos;</translation>
    </message>
    <message>
        <source>A separate file that shares the keeper&apos;s space until either is edited. It needs APFS, Btrfs or XFS.</source>
        <translation>独立的文件，在任一方被编辑之前与保留的文件共用空间。需要 APFS、Btrfs 或 XFS。</translation>
    </message>
    <message>
        <source>A sharper picture</source>
        <translation>更清晰的画面</translation>
    </message>
    <message>
        <source>A stored fingerprint is damaged ({0}). A scan takes it again.</source>
        <translation>已存储的指纹已损坏（{0}）。扫描会重新提取。</translation>
    </message>
    <message>
        <source>A stretch of sound that is in no file that stays</source>
        <translation>保留的文件中都没有的一段声音</translation>
    </message>
    <message>
        <source>A symbolic link</source>
        <translation>符号链接</translation>
    </message>
    <message>
        <source>A toss-up with {0}: nothing shows which came first. Choose one.</source>
        <translation>与 {0} 难分高下：无法判断哪个在先。请选择一个。</translation>
    </message>
    <message>
        <source>A whole picture, where the file that stays is damaged</source>
        <translation>完整的画面（保留的文件已损坏）</translation>
    </message>
    <message>
        <source>A worker process of Provena Desktop could not start: {0}.</source>
        <translation>Provena Desktop 的工作进程无法启动：{0}。</translation>
    </message>
    <message>
        <source>All of {0} is in {1}</source>
        <translation>{0} 的全部内容都在 {1} 中</translation>
    </message>
    <message>
        <source>An earlier generation than the file that stays</source>
        <translation>比保留的文件更早的一代</translation>
    </message>
    <message>
        <source>Another version of the sound, in its tone, speed or tempo</source>
        <translation>音色、速度或节奏不同的另一个声音版本</translation>
    </message>
    <message>
        <source>Batch {0} was interrupted. Finish or undo it first.</source>
        <translation>批次 {0} 曾被中断。请先完成或撤销它。</translation>
    </message>
    <message>
        <source>Best picture</source>
        <translation>画质最佳</translation>
    </message>
    <message>
        <source>Best sound</source>
        <translation>音质最好</translation>
    </message>
    <message>
        <source>Bytes that are in no file that stays</source>
        <translation>保留的文件中都没有的字节</translation>
    </message>
    <message>
        <source>Can go if you give up its edits: it is a copy of {0}, {1}.</source>
        <translation>若放弃其编辑即可舍弃：它是 {0} 的副本，{1}。</translation>
    </message>
    <message>
        <source>Can go: all of it is in {0}, {1}.</source>
        <translation>可以舍弃：其全部内容都在 {0} 中，{1}。</translation>
    </message>
    <message>
        <source>Can go: all of it is in {0}.</source>
        <translation>可以舍弃：其全部内容都在 {0} 中。</translation>
    </message>
    <message>
        <source>Cannot go, even if {0} stays.</source>
        <translation>即使保留 {0}，也不能舍弃。</translation>
    </message>
    <message>
        <source>Cannot go.</source>
        <translation>不能舍弃。</translation>
    </message>
    <message>
        <source>Colour or range</source>
        <translation>色彩或动态范围</translation>
    </message>
    <message>
        <source>Companions</source>
        <translation>附属文件</translation>
    </message>
    <message>
        <source>Covers the most</source>
        <translation>覆盖最多</translation>
    </message>
    <message>
        <source>Dolby Vision</source>
        <translation>杜比视界</translation>
    </message>
    <message>
        <source>Dolby Vision data</source>
        <translation>杜比视界数据</translation>
    </message>
    <message>
        <source>EXIF that cannot be read</source>
        <translation>无法读取的 EXIF</translation>
    </message>
    <message>
        <source>Every identical file is found. Re-encodes, trims and other copies may still be missing.</source>
        <translation>已找到所有完全相同的文件。重新编码、剪短及其他副本可能仍有遗漏。</translation>
    </message>
    <message>
        <source>Files of {0} that are not in {1}: {2} of {3}.</source>
        <translation>{0} 中不在 {1} 里的文件：{2} 个，共 {3} 个。</translation>
    </message>
    <message>
        <source>Footage that is in no file that stays</source>
        <translation>保留的文件中都没有的素材</translation>
    </message>
    <message>
        <source>GPS details</source>
        <translation>GPS 详细信息</translation>
    </message>
    <message>
        <source>HDR Vivid data</source>
        <translation>HDR Vivid 数据</translation>
    </message>
    <message>
        <source>HDR ambient light</source>
        <translation>HDR 环境光</translation>
    </message>
    <message>
        <source>HDR gain map</source>
        <translation>HDR 增益图</translation>
    </message>
    <message>
        <source>HDR light levels</source>
        <translation>HDR 亮度级别</translation>
    </message>
    <message>
        <source>HDR mastering display</source>
        <translation>HDR 母版显示器</translation>
    </message>
    <message>
        <source>HDR10+ data</source>
        <translation>HDR10+ 数据</translation>
    </message>
    <message>
        <source>Has companions</source>
        <translation>有附属文件</translation>
    </message>
    <message>
        <source>Has sound</source>
        <translation>有声音</translation>
    </message>
    <message>
        <source>Holds more</source>
        <translation>内容更多</translation>
    </message>
    <message>
        <source>IPTC that cannot be read</source>
        <translation>无法读取的 IPTC</translation>
    </message>
    <message>
        <source>Identical files, and copies of every kind, may still be missing.</source>
        <translation>完全相同的文件和各类副本都可能仍有遗漏。</translation>
    </message>
    <message>
        <source>In a lasting place</source>
        <translation>位置稳妥</translation>
    </message>
    <message>
        <source>In a protected folder</source>
        <translation>位于受保护的文件夹</translation>
    </message>
    <message>
        <source>In its album</source>
        <translation>在其专辑中</translation>
    </message>
    <message>
        <source>It is not known whether all of {0} is in {1}. Not known: {2}, such as {3} ({4}). Only here: {5}.</source>
        <translation>无法确定 {0} 的全部内容是否都在 {1} 中。未知：{2} 个，例如 {3}（{4}）。仅在此处：{5} 个。</translation>
    </message>
    <message>
        <source>It is not known whether all of {0} is in {1}: {2}</source>
        <translation>无法确定 {0} 的全部内容是否都在 {1} 中：{2}</translation>
    </message>
    <message>
        <source>It stays, since you chose to keep it.</source>
        <translation>你选择了保留它。</translation>
    </message>
    <message>
        <source>Most copies are found. Short excerpts and edits of large files may still be missing.</source>
        <translation>已找到大部分副本。大文件的短片段和编辑版本可能仍有遗漏。</translation>
    </message>
    <message>
        <source>Needed where it is</source>
        <translation>所在位置需要它</translation>
    </message>
    <message>
        <source>No batch has moved {0}. Name the path that the file had before it was dropped.</source>
        <translation>没有任何批次移动过 {0}。请给出文件被舍弃之前的路径。</translation>
    </message>
    <message>
        <source>No footage that {0} was cut from is in the library.</source>
        <translation>素材库中没有剪出 {0} 所用的素材。</translation>
    </message>
    <message>
        <source>Not named as a copy</source>
        <translation>名称不像副本</translation>
    </message>
    <message>
        <source>Not suggested, but you may drop it: all of it is in {0}.</source>
        <translation>未建议舍弃，但你可以舍弃：其全部内容都在 {0} 中。</translation>
    </message>
    <message>
        <source>Not suggested, since it would leave a hole in its album. All of it is in {0}.</source>
        <translation>不建议舍弃，否则它的专辑会缺一首。它的全部内容都在 {0} 中。</translation>
    </message>
    <message>
        <source>Nothing of {0} is in {1}.</source>
        <translation>{0} 的内容都不在 {1} 中。</translation>
    </message>
    <message>
        <source>Oldest</source>
        <translation>最早</translation>
    </message>
    <message>
        <source>Only identical files were sought: there is too much to decode unasked.</source>
        <translation>只查找了完全相同的文件：需要解码的内容太多，未经要求不会解码。</translation>
    </message>
    <message>
        <source>Only identical files were sought: {0}</source>
        <translation>只查找了完全相同的文件：{0}</translation>
    </message>
    <message>
        <source>Other parts</source>
        <translation>其他组成部分</translation>
    </message>
    <message>
        <source>Perhaps the better copy: the files do not show which came first</source>
        <translation>可能是更好的副本：无法判断哪个在先</translation>
    </message>
    <message>
        <source>Photoshop settings</source>
        <translation>Photoshop 设置</translation>
    </message>
    <message>
        <source>Picture that is cropped or covered in the file that stays</source>
        <translation>在保留的文件中被裁剪或遮盖的画面</translation>
    </message>
    <message>
        <source>Related shots need an optional extra. In a clone of Provena Desktop, run: {0}</source>
        <translation>相关镜头需要可选附加组件。请在 Provena Desktop 的克隆目录中运行：{0}</translation>
    </message>
    <message>
        <source>Shortest path</source>
        <translation>路径最短</translation>
    </message>
    <message>
        <source>Some files lie in both folders at once. None of those counts as a copy.</source>
        <translation>有些文件同时位于两个文件夹中，它们都不算作副本。</translation>
    </message>
    <message>
        <source>Sound</source>
        <translation>声音</translation>
    </message>
    <message>
        <source>Stopped after {0} failures in a row.</source>
        <translation>连续失败 {0} 次后已停止。</translation>
    </message>
    <message>
        <source>Subtitles</source>
        <translation>字幕</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>The address must hold no key or password. Put the key in {0}, or in the keyring.</source>
        <translation>地址中不能包含密钥或密码。请把密钥放在 {0} 或密钥环中。</translation>
    </message>
    <message>
        <source>The best link that the drive has</source>
        <translation>驱动器支持的最佳链接</translation>
    </message>
    <message>
        <source>The camera&apos;s raw data</source>
        <translation>相机的 RAW 数据</translation>
    </message>
    <message>
        <source>The cluster at {0} failed: {1}. Run this again to resume.</source>
        <translation>位于 {0} 的集群出错：{1}。再次运行即可继续。</translation>
    </message>
    <message>
        <source>The earlier generation</source>
        <translation>更早的一代</translation>
    </message>
    <message>
        <source>The index in {0} cannot be written: {1}.</source>
        <translation>无法写入 {0} 中的索引：{1}。</translation>
    </message>
    <message>
        <source>The interrupted move of {0} cannot be settled: its drive is offline.</source>
        <translation>无法处理 {0} 被中断的移动：其驱动器已离线。</translation>
    </message>
    <message>
        <source>The interrupted move of {0} cannot be settled: {1}.</source>
        <translation>无法处理 {0} 被中断的移动：{1}。</translation>
    </message>
    <message>
        <source>The keeper cannot take the name of {0}: {1}.</source>
        <translation>保留的文件无法使用 {0} 的名称：{1}。</translation>
    </message>
    <message>
        <source>The keeper of these identical files, since it {0}.</source>
        <translation>这些相同文件中保留它，因为它{0}。</translation>
    </message>
    <message>
        <source>The keeper, since it {0}.</source>
        <translation>保留它，因为它{0}。</translation>
    </message>
    <message>
        <source>The library {0} cannot be locked: {1}.</source>
        <translation>无法锁定素材库 {0}：{1}。</translation>
    </message>
    <message>
        <source>The library {0} cannot be opened: {1}.</source>
        <translation>无法打开素材库 {0}：{1}。</translation>
    </message>
    <message>
        <source>The library {0} cannot be used: {1}.</source>
        <translation>无法使用素材库 {0}：{1}。</translation>
    </message>
    <message>
        <source>The library {0} holds no fingerprints of videos, and only those are exported.</source>
        <translation>素材库 {0} 中没有视频的指纹，而只有视频的指纹可以导出。</translation>
    </message>
    <message>
        <source>The library {0} holds no fingerprints yet. Scan a folder first.</source>
        <translation>素材库 {0} 还没有指纹。请先扫描一个文件夹。</translation>
    </message>
    <message>
        <source>The media are {0}, or all; not &apos;{1}&apos;.</source>
        <translation>媒体类型可以是 {0} 或 all，不能是“{1}”。</translation>
    </message>
    <message>
        <source>The model {0} cannot be downloaded. {1}</source>
        <translation>无法下载模型 {0}。{1}</translation>
    </message>
    <message>
        <source>The model {0} cannot run here. {1}</source>
        <translation>模型 {0} 无法在此运行。{1}</translation>
    </message>
    <message>
        <source>The model {0} is not on this machine. To fetch it from Hugging Face, add --download.</source>
        <translation>本机没有模型 {0}。要从 Hugging Face 获取，请加上 --download。</translation>
    </message>
    <message>
        <source>The original</source>
        <translation>原件</translation>
    </message>
    <message>
        <source>The scan is incomplete. Files left unread: {0}, such as {1}, by {2}.</source>
        <translation>扫描未完成。未读取的文件：{0} 个，例如 {1}，原因是{2}。</translation>
    </message>
    <message>
        <source>The scan is incomplete: some videos could not be compared.</source>
        <translation>扫描未完成：部分视频无法比较。</translation>
    </message>
    <message>
        <source>The scheduler at {0} cannot be reached: {1}</source>
        <translation>无法连接位于 {0} 的调度器：{1}</translation>
    </message>
    <message>
        <source>The scheduler at {0} is lost. Run this again to resume.</source>
        <translation>与位于 {0} 的调度器失去连接。再次运行即可继续。</translation>
    </message>
    <message>
        <source>The worker {0} needs Provena Desktop {1}, not {2}.</source>
        <translation>工作节点 {0} 需要 Provena Desktop {1}，而不是 {2}。</translation>
    </message>
    <message>
        <source>There are no known pairs to calibrate with.</source>
        <translation>没有可用于校准的已知配对。</translation>
    </message>
    <message>
        <source>There is no applied batch to undo.</source>
        <translation>没有可撤销的已应用批次。</translation>
    </message>
    <message>
        <source>There is no batch {0}.</source>
        <translation>没有批次 {0}。</translation>
    </message>
    <message>
        <source>This model has no ONNX weights. {0}</source>
        <translation>此模型没有 ONNX 权重。{0}</translation>
    </message>
    <message>
        <source>Used by a project</source>
        <translation>被项目使用</translation>
    </message>
    <message>
        <source>Weights for PyTorch need an optional extra. In a clone of Provena Desktop, run: {0}</source>
        <translation>PyTorch 权重需要可选附加组件。请在 Provena Desktop 的克隆目录中运行：{0}</translation>
    </message>
    <message>
        <source>Whole sound, where the file that stays is damaged</source>
        <translation>完好的声音（保留的文件已损坏）</translation>
    </message>
    <message>
        <source>Windows reserves its name, or takes it for another</source>
        <translation>Windows 保留了它的名称，或会将其当作另一个名称</translation>
    </message>
    <message>
        <source>XMP that cannot be read</source>
        <translation>无法读取的 XMP</translation>
    </message>
    <message>
        <source>a JPEG of {0} bits cannot be decoded</source>
        <translation>无法解码 {0} 位的 JPEG</translation>
    </message>
    <message>
        <source>a bin</source>
        <translation>回收站</translation>
    </message>
    <message>
        <source>a cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>a camera card</source>
        <translation>相机存储卡</translation>
    </message>
    <message>
        <source>a chapter&apos;s picture or link</source>
        <translation>章节的图片或链接</translation>
    </message>
    <message>
        <source>a companion could not go with it: {0}</source>
        <translation>有附属文件无法随之移动：{0}</translation>
    </message>
    <message>
        <source>a companion that would be left without it</source>
        <translation>会因此落单的附属文件</translation>
    </message>
    <message>
        <source>a developed picture, where the file that stays is raw</source>
        <translation>已显影的画面，而保留的文件是 RAW</translation>
    </message>
    <message>
        <source>a disc</source>
        <translation>光盘</translation>
    </message>
    <message>
        <source>a fault in Provena Desktop, not in the file: {0}</source>
        <translation>Provena Desktop 自身的故障，与文件无关：{0}</translation>
    </message>
    <message>
        <source>a file changed while it was being compared</source>
        <translation>比较期间有文件发生了变化</translation>
    </message>
    <message>
        <source>a file has changed since the last scan</source>
        <translation>有文件在上次扫描后发生了变化</translation>
    </message>
    <message>
        <source>a folder that cannot be read</source>
        <translation>无法读取的文件夹</translation>
    </message>
    <message>
        <source>a folder that is named like a bin</source>
        <translation>名称像回收站的文件夹</translation>
    </message>
    <message>
        <source>a hard link: the two share their bytes on the disk</source>
        <translation>硬链接：两者在磁盘上共用同一份字节</translation>
    </message>
    <message>
        <source>a hidden place</source>
        <translation>隐藏的位置</translation>
    </message>
    <message>
        <source>a higher sample rate</source>
        <translation>更高的采样率</translation>
    </message>
    <message>
        <source>a link is to take its place, or its folder is to go</source>
        <translation>它将被链接取代，或它的文件夹将被移走</translation>
    </message>
    <message>
        <source>a link to {0}</source>
        <translation>指向 {0} 的链接</translation>
    </message>
    <message>
        <source>a more lasting place than the file that stays</source>
        <translation>比保留的文件更稳妥的位置</translation>
    </message>
    <message>
        <source>a packet of its video is damaged</source>
        <translation>其视频有数据包损坏</translation>
    </message>
    <message>
        <source>a part that the files that stay lack</source>
        <translation>保留的文件所没有的组成部分</translation>
    </message>
    <message>
        <source>a picture that differs from the file that stays</source>
        <translation>与保留的文件不同的画面</translation>
    </message>
    <message>
        <source>a picture that no file that stays holds</source>
        <translation>所有保留的文件中都没有的画面</translation>
    </message>
    <message>
        <source>a pipe or a device, not a file</source>
        <translation>这是管道或设备，不是文件</translation>
    </message>
    <message>
        <source>a pipe, a device or a broken link, not a file</source>
        <translation>这是管道、设备或失效的链接，不是文件</translation>
    </message>
    <message>
        <source>a place that differs from the file that stays, since one of them was retouched</source>
        <translation>与保留的文件不同的地方，因为其中一张修过图</translation>
    </message>
    <message>
        <source>a place where it is needed</source>
        <translation>需要它的位置</translation>
    </message>
    <message>
        <source>a playlist&apos;s segments</source>
        <translation>播放列表的分段</translation>
    </message>
    <message>
        <source>a program&apos;s bundle</source>
        <translation>程序的资源包</translation>
    </message>
    <message>
        <source>a program&apos;s own data</source>
        <translation>某个程序自己的数据</translation>
    </message>
    <message>
        <source>a scan would not find the keeper under that name</source>
        <translation>改用该名称后扫描将找不到保留的文件</translation>
    </message>
    <message>
        <source>a sharper picture than any file that stays</source>
        <translation>比所有保留的文件更清晰的画面</translation>
    </message>
    <message>
        <source>a snapshot</source>
        <translation>快照</translation>
    </message>
    <message>
        <source>a sound channel that the other file does not have apart</source>
        <translation>另一个文件没有单独保存的声道</translation>
    </message>
    <message>
        <source>a stretch of sound that no file that stays holds</source>
        <translation>保留的文件中都没有的一段声音</translation>
    </message>
    <message>
        <source>a tag that cannot be read</source>
        <translation>无法读取的标签</translation>
    </message>
    <message>
        <source>a tag that the files that stay lack</source>
        <translation>保留的文件所没有的标签</translation>
    </message>
    <message>
        <source>a temporary folder</source>
        <translation>临时文件夹</translation>
    </message>
    <message>
        <source>a track of an unknown type</source>
        <translation>未知类型的轨道</translation>
    </message>
    <message>
        <source>a video is past the limit of {0} samples a second</source>
        <translation>有视频超过每秒 {0} 个样本的上限</translation>
    </message>
    <message>
        <source>a whole picture where the file that stays is damaged</source>
        <translation>完整的画面（保留的文件已损坏）</translation>
    </message>
    <message>
        <source>a worker process of Provena Desktop could not start</source>
        <translation>Provena Desktop 的工作进程无法启动</translation>
    </message>
    <message>
        <source>an earlier generation than the files that stay</source>
        <translation>比保留的文件更早一代的画面</translation>
    </message>
    <message>
        <source>an ordinary folder</source>
        <translation>普通文件夹</translation>
    </message>
    <message>
        <source>animation frames</source>
        <translation>动画帧</translation>
    </message>
    <message>
        <source>another file has taken its name</source>
        <translation>另一个文件占用了它的名称</translation>
    </message>
    <message>
        <source>another file has that name</source>
        <translation>已有同名文件</translation>
    </message>
    <message>
        <source>another file is named {0}</source>
        <translation>已有文件名为 {0}</translation>
    </message>
    <message>
        <source>another file stayed for the dropped one</source>
        <translation>为被舍弃文件保留的是另一个文件</translation>
    </message>
    <message>
        <source>another keeper is to get that name</source>
        <translation>另一个保留的文件将使用该名称</translation>
    </message>
    <message>
        <source>another mastering or mix, with a tone of its own</source>
        <translation>另一个母带或混音版本，有自己的音色</translation>
    </message>
    <message>
        <source>another mastering or mix, with fades or dynamics of its own</source>
        <translation>另一个母带或混音版本，有自己的淡入淡出或动态</translation>
    </message>
    <message>
        <source>another mix of the channels</source>
        <translation>另一种声道混合</translation>
    </message>
    <message>
        <source>another picture</source>
        <translation>另一幅图像</translation>
    </message>
    <message>
        <source>another process keeps it locked</source>
        <translation>另一个进程一直锁定着它</translation>
    </message>
    <message>
        <source>another version of the sound, in its tone, speed or tempo</source>
        <translation>音色、速度或节奏不同的另一个声音版本</translation>
    </message>
    <message>
        <source>attachment {0}</source>
        <translation>附件 {0}</translation>
    </message>
    <message>
        <source>attributes, which cannot be read</source>
        <translation>属性（无法读取）</translation>
    </message>
    <message>
        <source>batch {0} has moved it since, so undo that first</source>
        <translation>批次 {0} 之后移动过它，请先撤销该批次</translation>
    </message>
    <message>
        <source>bit rate</source>
        <translation>码率</translation>
    </message>
    <message>
        <source>broadcast data (bext)</source>
        <translation>广播数据 (bext)</translation>
    </message>
    <message>
        <source>bytes that no file that stays has</source>
        <translation>保留的文件中都没有的字节</translation>
    </message>
    <message>
        <source>camera</source>
        <translation>相机</translation>
    </message>
    <message>
        <source>camera maker</source>
        <translation>相机厂商</translation>
    </message>
    <message>
        <source>camera settings</source>
        <translation>相机设置</translation>
    </message>
    <message>
        <source>camera&apos;s date and settings</source>
        <translation>相机的日期和设置</translation>
    </message>
    <message>
        <source>capture time</source>
        <translation>拍摄时间</translation>
    </message>
    <message>
        <source>channel layout</source>
        <translation>声道布局</translation>
    </message>
    <message>
        <source>chapters</source>
        <translation>章节</translation>
    </message>
    <message>
        <source>closed captions</source>
        <translation>隐藏式字幕</translation>
    </message>
    <message>
        <source>codec</source>
        <translation>编码格式</translation>
    </message>
    <message>
        <source>colour depth</source>
        <translation>色深</translation>
    </message>
    <message>
        <source>colour model</source>
        <translation>色彩模型</translation>
    </message>
    <message>
        <source>colour or range that the files that stay lack</source>
        <translation>保留的文件所没有的色彩或动态范围</translation>
    </message>
    <message>
        <source>colour profile</source>
        <translation>色彩配置文件</translation>
    </message>
    <message>
        <source>companions</source>
        <translation>附属文件</translation>
    </message>
    <message>
        <source>content credentials</source>
        <translation>内容凭证</translation>
    </message>
    <message>
        <source>cover art</source>
        <translation>封面</translation>
    </message>
    <message>
        <source>covers the most</source>
        <translation>覆盖最多</translation>
    </message>
    <message>
        <source>cue points</source>
        <translation>提示点</translation>
    </message>
    <message>
        <source>cue sheet</source>
        <translation>CUE 索引表</translation>
    </message>
    <message>
        <source>damage</source>
        <translation>损坏</translation>
    </message>
    <message>
        <source>damaged on disk: its bytes have changed since the scan, and its date has not</source>
        <translation>在磁盘上已损坏：自扫描以来字节已改变，而日期未变</translation>
    </message>
    <message>
        <source>data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>data after the end</source>
        <translation>结尾之后的数据</translation>
    </message>
    <message>
        <source>data among the sound</source>
        <translation>夹在声音中的数据</translation>
    </message>
    <message>
        <source>data between the packets</source>
        <translation>数据包之间的数据</translation>
    </message>
    <message>
        <source>data in padding</source>
        <translation>填充区中的数据</translation>
    </message>
    <message>
        <source>data inside the pictures</source>
        <translation>画面流中的数据</translation>
    </message>
    <message>
        <source>data of a format whose parts cannot be listed</source>
        <translation>无法列出其组成部分的格式的数据</translation>
    </message>
    <message>
        <source>data that cannot be listed</source>
        <translation>无法列出的数据</translation>
    </message>
    <message>
        <source>data to rebuild a JPEG</source>
        <translation>用于还原 JPEG 的数据</translation>
    </message>
    <message>
        <source>data track {0}</source>
        <translation>数据轨道 {0}</translation>
    </message>
    <message>
        <source>data with each frame</source>
        <translation>每帧附带的数据</translation>
    </message>
    <message>
        <source>dates of later takes</source>
        <translation>后续镜头的日期</translation>
    </message>
    <message>
        <source>decoding stops at {0} s, before the match ends</source>
        <translation>解码在 {0} 秒处停止，早于匹配结束</translation>
    </message>
    <message>
        <source>decoding {0} × {1} pixels would take more than {2} GiB</source>
        <translation>解码 {0} × {1} 像素需要超过 {2} GiB 内存</translation>
    </message>
    <message>
        <source>depth map</source>
        <translation>深度图</translation>
    </message>
    <message>
        <source>description</source>
        <translation>描述</translation>
    </message>
    <message>
        <source>drawn path</source>
        <translation>绘制的路径</translation>
    </message>
    <message>
        <source>editions and nested chapters</source>
        <translation>版本和嵌套章节</translation>
    </message>
    <message>
        <source>embedded video</source>
        <translation>内嵌视频</translation>
    </message>
    <message>
        <source>extended XMP</source>
        <translation>扩展 XMP</translation>
    </message>
    <message>
        <source>extra channels</source>
        <translation>额外通道</translation>
    </message>
    <message>
        <source>folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>footage that no file that stays holds</source>
        <translation>保留的文件中都没有的素材</translation>
    </message>
    <message>
        <source>frame rate</source>
        <translation>帧率</translation>
    </message>
    <message>
        <source>frames of {0}×{1} are past the limit of {2}×{3}</source>
        <translation>{0}×{1} 的画面超过 {2}×{3} 的上限</translation>
    </message>
    <message>
        <source>full</source>
        <translation>完整</translation>
    </message>
    <message>
        <source>further pages</source>
        <translation>其他页面</translation>
    </message>
    <message>
        <source>gamma</source>
        <translation>伽马</translation>
    </message>
    <message>
        <source>grey</source>
        <translation>灰度</translation>
    </message>
    <message>
        <source>has its companions</source>
        <translation>带有附属文件</translation>
    </message>
    <message>
        <source>has sound</source>
        <translation>有声音</translation>
    </message>
    <message>
        <source>has the best picture</source>
        <translation>画质最好</translation>
    </message>
    <message>
        <source>has the best sound</source>
        <translation>音质最好</translation>
    </message>
    <message>
        <source>has the shortest path</source>
        <translation>路径最短</translation>
    </message>
    <message>
        <source>hidden footage or data</source>
        <translation>隐藏的画面或数据</translation>
    </message>
    <message>
        <source>high sound that the other file does not have</source>
        <translation>另一个文件没有的高频声音</translation>
    </message>
    <message>
        <source>holds more</source>
        <translation>内容更多</translation>
    </message>
    <message>
        <source>holds no sound</source>
        <translation>不含声音</translation>
    </message>
    <message>
        <source>holds no video</source>
        <translation>不含视频</translation>
    </message>
    <message>
        <source>inks</source>
        <translation>油墨</translation>
    </message>
    <message>
        <source>is in a protected folder</source>
        <translation>位于受保护的文件夹</translation>
    </message>
    <message>
        <source>is needed where it is</source>
        <translation>为所在位置所需</translation>
    </message>
    <message>
        <source>is not named as a copy or a backup</source>
        <translation>的名称不像副本或备份</translation>
    </message>
    <message>
        <source>is part of an album</source>
        <translation>是专辑的一部分</translation>
    </message>
    <message>
        <source>is the earlier generation</source>
        <translation>是更早的一代</translation>
    </message>
    <message>
        <source>is the oldest</source>
        <translation>最早</translation>
    </message>
    <message>
        <source>is the original</source>
        <translation>是原片</translation>
    </message>
    <message>
        <source>is used by a project</source>
        <translation>被项目使用</translation>
    </message>
    <message>
        <source>it belongs with {0}, which stays</source>
        <translation>它与 {0} 是一体的，而后者会留下</translation>
    </message>
    <message>
        <source>it cannot be reached</source>
        <translation>无法访问</translation>
    </message>
    <message>
        <source>it cannot be read to its end</source>
        <translation>无法读到它的结尾</translation>
    </message>
    <message>
        <source>it changed after it was marked, so it has lost its mark</source>
        <translation>它在标记后发生了变化，标记已失效</translation>
    </message>
    <message>
        <source>it changed while it was being read</source>
        <translation>它在读取过程中发生了变化</translation>
    </message>
    <message>
        <source>it could not be checked</source>
        <translation>无法检查</translation>
    </message>
    <message>
        <source>it could not be moved</source>
        <translation>无法移动</translation>
    </message>
    <message>
        <source>it crashed one worker after another</source>
        <translation>它接连使多个工作节点崩溃</translation>
    </message>
    <message>
        <source>it declares XML entities, which are never expanded</source>
        <translation>它声明了 XML 实体，而实体一律不展开</translation>
    </message>
    <message>
        <source>it has changed or gone</source>
        <translation>它已更改或消失</translation>
    </message>
    <message>
        <source>it has more than {0} scans</source>
        <translation>它的渐进扫描超过 {0} 遍</translation>
    </message>
    <message>
        <source>it has moved or changed since it took the name</source>
        <translation>它在改名之后被移动或更改过</translation>
    </message>
    <message>
        <source>it has no array named {0}</source>
        <translation>其中没有名为 {0} 的数组</translation>
    </message>
    <message>
        <source>it has not been checked yet</source>
        <translation>它尚未经过检查</translation>
    </message>
    <message>
        <source>it has {0}</source>
        <translation>它含有{0}</translation>
    </message>
    <message>
        <source>it holds more than {0} MB</source>
        <translation>它的内容超过 {0} MB</translation>
    </message>
    <message>
        <source>it is a frame of the sequence {0}</source>
        <translation>它是序列 {0} 中的一帧</translation>
    </message>
    <message>
        <source>it is an editor&apos;s proxy</source>
        <translation>它是剪辑软件的代理文件</translation>
    </message>
    <message>
        <source>it is being moved</source>
        <translation>它正在被移动</translation>
    </message>
    <message>
        <source>it is cut short, or is not in the format that its name says</source>
        <translation>它不完整，或格式与名称不符</translation>
    </message>
    <message>
        <source>it is damaged: {0}</source>
        <translation>它已损坏：{0}</translation>
    </message>
    <message>
        <source>it is empty</source>
        <translation>它是空的</translation>
    </message>
    <message>
        <source>it is in a protected folder</source>
        <translation>它位于受保护的文件夹中</translation>
    </message>
    <message>
        <source>it is larger than {0} GiB</source>
        <translation>它大于 {0} GiB</translation>
    </message>
    <message>
        <source>it is missing from the quarantine, or has changed</source>
        <translation>它已不在隔离区中，或已更改</translation>
    </message>
    <message>
        <source>it is missing, so what it used when it was last read still counts</source>
        <translation>它已不存在，因此仍以上次读取时它使用的文件为准</translation>
    </message>
    <message>
        <source>it is no longer marked drop</source>
        <translation>它已不再标记为舍弃</translation>
    </message>
    <message>
        <source>it is not a picture in a known format</source>
        <translation>它不是已知格式的图片</translation>
    </message>
    <message>
        <source>it is not a video</source>
        <translation>它不是视频</translation>
    </message>
    <message>
        <source>it is not in the format that its name says</source>
        <translation>它的格式与名称不符</translation>
    </message>
    <message>
        <source>it is not in {0} now</source>
        <translation>它现在不在 {0} 中</translation>
    </message>
    <message>
        <source>it is offline</source>
        <translation>它已离线</translation>
    </message>
    <message>
        <source>it is only in the cloud, and was not downloaded</source>
        <translation>它仅存于云端，未被下载</translation>
    </message>
    <message>
        <source>it is part of {0}</source>
        <translation>它是 {0} 的一部分</translation>
    </message>
    <message>
        <source>it is the library that is open</source>
        <translation>它是当前打开的素材库</translation>
    </message>
    <message>
        <source>it is {0}, mounted twice</source>
        <translation>它就是 {0}，只是挂载了两次</translation>
    </message>
    <message>
        <source>it refers to more than {0} files</source>
        <translation>它引用的文件超过 {0} 个</translation>
    </message>
    <message>
        <source>it was saved with its layers alone, and no merged picture</source>
        <translation>它只保存了图层，没有合并后的图像</translation>
    </message>
    <message>
        <source>it would lose something</source>
        <translation>会丢失内容</translation>
    </message>
    <message>
        <source>its IDs must differ from each other, and each have 1 to {0} printable letters</source>
        <translation>其 ID 必须互不相同，且各含 1 到 {0} 个可打印字符</translation>
    </message>
    <message>
        <source>its clip is not back</source>
        <translation>它所属的片段尚未放回</translation>
    </message>
    <message>
        <source>its colours are of a kind that cannot be decoded</source>
        <translation>无法解码它的色彩类型</translation>
    </message>
    <message>
        <source>its copy {0} is to be dropped too</source>
        <translation>它的副本 {0} 也将被舍弃</translation>
    </message>
    <message>
        <source>its copy {0} lacks the file manager&apos;s {1}</source>
        <translation>它的副本 {0} 缺少文件管理器的 {1}</translation>
    </message>
    <message>
        <source>its copy {0} lies in {1}</source>
        <translation>它的副本 {0} 位于{1}</translation>
    </message>
    <message>
        <source>its drive is offline</source>
        <translation>其驱动器已离线</translation>
    </message>
    <message>
        <source>its folder is missing, so connect its drive, or name a folder for it</source>
        <translation>其文件夹不存在，请连接其驱动器，或为它指定文件夹</translation>
    </message>
    <message>
        <source>its header is cut short or damaged</source>
        <translation>它的文件头不完整或已损坏</translation>
    </message>
    <message>
        <source>its header is damaged</source>
        <translation>它的文件头已损坏</translation>
    </message>
    <message>
        <source>its move was given up</source>
        <translation>它的移动已被放弃</translation>
    </message>
    <message>
        <source>its old bytes were deleted, and the keeper is missing or has changed</source>
        <translation>它原来的字节已被删除，而保留的文件已丢失或已更改</translation>
    </message>
    <message>
        <source>its path is too long, unless Windows has long paths turned on</source>
        <translation>它的路径过长，除非在 Windows 中启用长路径</translation>
    </message>
    <message>
        <source>its picture is coded as {0}, which cannot be decoded</source>
        <translation>它的图像采用 {0} 编码，无法解码</translation>
    </message>
    <message>
        <source>its picture is cut short or damaged</source>
        <translation>它的图像不完整或已损坏</translation>
    </message>
    <message>
        <source>its place there lies in {0}</source>
        <translation>它在那边的位置位于 {0} 之中</translation>
    </message>
    <message>
        <source>its quarantine does not say where it came from, so name a folder for it</source>
        <translation>隔离区未记录它的来源，请为它指定文件夹</translation>
    </message>
    <message>
        <source>its segments stay</source>
        <translation>它的分段会留下</translation>
    </message>
    <message>
        <source>its sensor data is cut short</source>
        <translation>它的传感器数据不完整</translation>
    </message>
    <message>
        <source>its sensor data is cut short or damaged</source>
        <translation>它的传感器数据不完整或已损坏</translation>
    </message>
    <message>
        <source>its sensor data is missing, or of a kind that cannot be decoded</source>
        <translation>它的传感器数据缺失，或属于无法解码的类型</translation>
    </message>
    <message>
        <source>its sound could not be decoded</source>
        <translation>它的声音无法解码</translation>
    </message>
    <message>
        <source>its sound has a gap</source>
        <translation>它的声音有间断</translation>
    </message>
    <message>
        <source>its video header is damaged</source>
        <translation>它的视频头已损坏</translation>
    </message>
    <message>
        <source>keywords</source>
        <translation>关键词</translation>
    </message>
    <message>
        <source>language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>late or unlisted track {0}</source>
        <translation>较晚开始或未列出的轨道 {0}</translation>
    </message>
    <message>
        <source>layers</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>levels finer than 8 bits</source>
        <translation>高于 8 位的色阶</translation>
    </message>
    <message>
        <source>lies in</source>
        <translation>所在位置</translation>
    </message>
    <message>
        <source>lies in a more lasting place</source>
        <translation>的位置更稳妥</translation>
    </message>
    <message>
        <source>longer than the limit of {0} hours</source>
        <translation>时长超出了 {0} 小时的上限</translation>
    </message>
    <message>
        <source>loops and sampler settings</source>
        <translation>循环点和采样器设置</translation>
    </message>
    <message>
        <source>lossless sound</source>
        <translation>无损声音</translation>
    </message>
    <message>
        <source>loud sound that is distorted in the other file</source>
        <translation>在另一个文件中失真的响亮声音</translation>
    </message>
    <message>
        <source>maker notes</source>
        <translation>厂商注释</translation>
    </message>
    <message>
        <source>mask</source>
        <translation>蒙版</translation>
    </message>
    <message>
        <source>more frames a second than the files that stay</source>
        <translation>比保留的文件更高的帧率</translation>
    </message>
    <message>
        <source>no decoder for its sound format</source>
        <translation>没有适用于其声音格式的解码器</translation>
    </message>
    <message>
        <source>no decoder for its video format</source>
        <translation>没有适用于其视频格式的解码器</translation>
    </message>
    <message>
        <source>no dropped file is identical to one that stays</source>
        <translation>舍弃的文件都没有与之完全相同的保留文件</translation>
    </message>
    <message>
        <source>no file that stays has its bytes now, in as lasting a place</source>
        <translation>目前没有保留的文件在同样持久的位置存有它的字节</translation>
    </message>
    <message>
        <source>no file that stays is identical to it</source>
        <translation>没有保留的文件与它完全相同</translation>
    </message>
    <message>
        <source>no file that stays is shown to have the same companion</source>
        <translation>无法确认保留的文件有相同的附属文件</translation>
    </message>
    <message>
        <source>no link can take its place</source>
        <translation>没有链接可以代替它</translation>
    </message>
    <message>
        <source>no picture in it could be decoded</source>
        <translation>其中没有可解码的画面</translation>
    </message>
    <message>
        <source>no scan has read it in full yet</source>
        <translation>尚未有扫描完整读取过它</translation>
    </message>
    <message>
        <source>no single file stays for it</source>
        <translation>没有单独一个文件能代替它</translation>
    </message>
    <message>
        <source>no sound in it could be decoded</source>
        <translation>其中没有可解码的声音</translation>
    </message>
    <message>
        <source>none of its sound can be decoded</source>
        <translation>它的声音都无法解码</translation>
    </message>
    <message>
        <source>not a video or a recording in a known format ({0})</source>
        <translation>不是已知格式的视频或录音（{0}）</translation>
    </message>
    <message>
        <source>not known: {0}</source>
        <translation>未知：{0}</translation>
    </message>
    <message>
        <source>pauses or changes of speed in an edit list</source>
        <translation>编辑列表中的停顿或变速</translation>
    </message>
    <message>
        <source>pdq has the wrong type, {0}</source>
        <translation>pdq 的类型有误：{0}</translation>
    </message>
    <message>
        <source>picture</source>
        <translation>画面</translation>
    </message>
    <message>
        <source>picture outside its crop</source>
        <translation>裁剪范围之外的画面</translation>
    </message>
    <message>
        <source>picture size</source>
        <translation>画面尺寸</translation>
    </message>
    <message>
        <source>picture that is cropped or covered in the files that stay</source>
        <translation>在保留的文件中被裁剪或遮盖的画面</translation>
    </message>
    <message>
        <source>picture track {0}</source>
        <translation>画面轨道 {0}</translation>
    </message>
    <message>
        <source>picture under the transparent areas</source>
        <translation>透明区域下的画面</translation>
    </message>
    <message>
        <source>place</source>
        <translation>地点</translation>
    </message>
    <message>
        <source>present</source>
        <translation>有</translation>
    </message>
    <message>
        <source>projection</source>
        <translation>投影方式</translation>
    </message>
    <message>
        <source>radio data (cart)</source>
        <translation>电台数据 (cart)</translation>
    </message>
    <message>
        <source>rating</source>
        <translation>评级</translation>
    </message>
    <message>
        <source>rating and plays</source>
        <translation>评分和播放次数</translation>
    </message>
    <message>
        <source>raw data, where the file that stays is developed</source>
        <translation>RAW 数据，而保留的文件是显影后的图像</translation>
    </message>
    <message>
        <source>raw sensor data</source>
        <translation>传感器原始数据</translation>
    </message>
    <message>
        <source>reading it made no progress, and was stopped</source>
        <translation>读取没有进展，已停止</translation>
    </message>
    <message>
        <source>real detail</source>
        <translation>真实细节</translation>
    </message>
    <message>
        <source>recorder&apos;s notes (iXML)</source>
        <translation>录音机备注 (iXML)</translation>
    </message>
    <message>
        <source>sample depth</source>
        <translation>采样位深</translation>
    </message>
    <message>
        <source>second view</source>
        <translation>第二视角</translation>
    </message>
    <message>
        <source>size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>something depends on the dropped file&apos;s place, as {0}</source>
        <translation>被舍弃文件的位置不能改动，因为{0}</translation>
    </message>
    <message>
        <source>sound</source>
        <translation>声音</translation>
    </message>
    <message>
        <source>sound at another level</source>
        <translation>音量不同的声音</translation>
    </message>
    <message>
        <source>sound in another sync with the picture</source>
        <translation>与画面同步方式不同的声音</translation>
    </message>
    <message>
        <source>sound of better quality</source>
        <translation>音质更好的声音</translation>
    </message>
    <message>
        <source>sound only, with no video</source>
        <translation>只有声音，没有视频</translation>
    </message>
    <message>
        <source>sound that could not be read</source>
        <translation>无法读取的声音</translation>
    </message>
    <message>
        <source>sound that differs by more than its compression explains</source>
        <translation>差异超出压缩所能解释范围的声音</translation>
    </message>
    <message>
        <source>sound that is too faint to compare</source>
        <translation>太微弱而无法比较的声音</translation>
    </message>
    <message>
        <source>sound that the files that stay lack</source>
        <translation>保留的文件所没有的声音</translation>
    </message>
    <message>
        <source>sound that the other file does not have</source>
        <translation>另一个文件没有的声音</translation>
    </message>
    <message>
        <source>sound that was muted, faded or cleaned up</source>
        <translation>经过静音、淡化或降噪的声音</translation>
    </message>
    <message>
        <source>sound track {0}</source>
        <translation>音轨 {0}</translation>
    </message>
    <message>
        <source>spatial sound</source>
        <translation>空间音频</translation>
    </message>
    <message>
        <source>spatial video</source>
        <translation>空间视频</translation>
    </message>
    <message>
        <source>styling of subtitles</source>
        <translation>字幕的样式</translation>
    </message>
    <message>
        <source>subtitle styles</source>
        <translation>字幕样式表</translation>
    </message>
    <message>
        <source>subtitle track {0}</source>
        <translation>字幕轨道 {0}</translation>
    </message>
    <message>
        <source>subtitles</source>
        <translation>字幕</translation>
    </message>
    <message>
        <source>subtitles that the files that stay lack</source>
        <translation>保留的文件所没有的字幕</translation>
    </message>
    <message>
        <source>that lies in {0}</source>
        <translation>后者位于{0}</translation>
    </message>
    <message>
        <source>the batch was undone before its turn</source>
        <translation>轮到它之前该批次已被撤销</translation>
    </message>
    <message>
        <source>the copy differs from the file</source>
        <translation>复制结果与原文件不一致</translation>
    </message>
    <message>
        <source>the decoder crashed</source>
        <translation>解码器崩溃</translation>
    </message>
    <message>
        <source>the dropped file stays where it is</source>
        <translation>被舍弃的文件仍留在原处</translation>
    </message>
    <message>
        <source>the dropped file&apos;s folder is missing</source>
        <translation>被舍弃文件的文件夹不存在</translation>
    </message>
    <message>
        <source>the dropped file&apos;s folder is protected</source>
        <translation>被舍弃文件的文件夹受保护</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>the file manager&apos;s tags cannot be kept there</source>
        <translation>那里无法保存文件管理器的标签</translation>
    </message>
    <message>
        <source>the file manager&apos;s {0}</source>
        <translation>文件管理器的 {0}</translation>
    </message>
    <message>
        <source>the file that was to stay is damaged on disk, so this may be the only good one</source>
        <translation>本应保留的文件在磁盘上已损坏，这可能是唯一完好的一份</translation>
    </message>
    <message>
        <source>the file that was to stay went with it, so it is back</source>
        <translation>本应保留的文件随它一起被移走了，因此已将它放回</translation>
    </message>
    <message>
        <source>the files beside it cannot be listed</source>
        <translation>无法列出它旁边的文件</translation>
    </message>
    <message>
        <source>the keeper has other hard links</source>
        <translation>保留的文件还有其他硬链接</translation>
    </message>
    <message>
        <source>the keeper has that name already</source>
        <translation>保留的文件已经是该名称</translation>
    </message>
    <message>
        <source>the keeper is an editor&apos;s proxy</source>
        <translation>保留的文件是剪辑软件的代理文件</translation>
    </message>
    <message>
        <source>the keeper is in a protected folder</source>
        <translation>保留的文件位于受保护的文件夹</translation>
    </message>
    <message>
        <source>the keeper is known only through a link</source>
        <translation>保留的文件只能通过链接找到</translation>
    </message>
    <message>
        <source>the keeper is marked drop too</source>
        <translation>保留的文件也被标记为舍弃</translation>
    </message>
    <message>
        <source>the keeper is missing or has changed</source>
        <translation>保留的文件已丢失或已更改</translation>
    </message>
    <message>
        <source>the keeper is needed where it is, as {0}</source>
        <translation>保留的文件必须留在原处，因为{0}</translation>
    </message>
    <message>
        <source>the keeper is on another drive</source>
        <translation>保留的文件在另一个驱动器上</translation>
    </message>
    <message>
        <source>the keeper is to become {0} already</source>
        <translation>保留的文件已定好改为 {0}</translation>
    </message>
    <message>
        <source>the keeper must stay beside {0}</source>
        <translation>保留的文件必须留在 {0} 旁边</translation>
    </message>
    <message>
        <source>the keeper would go to {0}</source>
        <translation>保留的文件会被移到{0}</translation>
    </message>
    <message>
        <source>the keeper would pass for an editor&apos;s proxy</source>
        <translation>保留的文件会被当作剪辑软件的代理文件</translation>
    </message>
    <message>
        <source>the keeper would pick up {0}, which is not its own</source>
        <translation>保留的文件会带上不属于它的 {0}</translation>
    </message>
    <message>
        <source>the keeper&apos;s companion {0} cannot be named to match</source>
        <translation>保留文件的附属文件 {0} 无法改成对应的名称</translation>
    </message>
    <message>
        <source>the link {0} would break</source>
        <translation>链接 {0} 会失效</translation>
    </message>
    <message>
        <source>the one in {0}</source>
        <translation>{0} 中的那个</translation>
    </message>
    <message>
        <source>the playlist {0} cannot be read, and may need it</source>
        <translation>播放列表 {0} 无法读取，可能需要它</translation>
    </message>
    <message>
        <source>the playlist {0} needs it</source>
        <translation>播放列表 {0} 需要它</translation>
    </message>
    <message>
        <source>the project {0} uses it</source>
        <translation>项目 {0} 正在使用它</translation>
    </message>
    <message>
        <source>the rules are {0}</source>
        <translation>可用的规则有 {0}</translation>
    </message>
    <message>
        <source>the trash</source>
        <translation>回收站</translation>
    </message>
    <message>
        <source>the trash did not say where it is</source>
        <translation>回收站未告知它的位置</translation>
    </message>
    <message>
        <source>there is not enough memory to decode it</source>
        <translation>内存不足，无法解码</translation>
    </message>
    <message>
        <source>this file system has no clones</source>
        <translation>此文件系统不支持克隆</translation>
    </message>
    <message>
        <source>this file system has no links</source>
        <translation>此文件系统不支持链接</translation>
    </message>
    <message>
        <source>timecode</source>
        <translation>时间码</translation>
    </message>
    <message>
        <source>timed lyrics</source>
        <translation>同步歌词</translation>
    </message>
    <message>
        <source>title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>too long to compare packet by packet</source>
        <translation>太长，无法逐包比对</translation>
    </message>
    <message>
        <source>too many parts to list</source>
        <translation>组成部分太多，无法列出</translation>
    </message>
    <message>
        <source>too much of it would have to be decoded</source>
        <translation>需要解码的部分太多</translation>
    </message>
    <message>
        <source>tracks that start late</source>
        <translation>较晚开始的轨道</translation>
    </message>
    <message>
        <source>transparency</source>
        <translation>透明度</translation>
    </message>
    <message>
        <source>unknown data ({0})</source>
        <translation>未知数据（{0}）</translation>
    </message>
    <message>
        <source>unknown data in the container</source>
        <translation>容器中的未知数据</translation>
    </message>
    <message>
        <source>unknown format</source>
        <translation>未知格式</translation>
    </message>
    <message>
        <source>unpacked, it is past the limit of {0} MB</source>
        <translation>解压后超过 {0} MB 的上限</translation>
    </message>
    <message>
        <source>unused data</source>
        <translation>未使用的数据</translation>
    </message>
    <message>
        <source>unused data in EXIF</source>
        <translation>EXIF 中未使用的数据</translation>
    </message>
    <message>
        <source>used by</source>
        <translation>使用它的项目</translation>
    </message>
    <message>
        <source>what may be the better copy, since the files do not show which came first</source>
        <translation>可能更好的画面，因为无法判断哪个文件在先</translation>
    </message>
    <message>
        <source>which you chose to keep</source>
        <translation>那是你选择保留的</translation>
    </message>
    <message>
        <source>which {0}</source>
        <translation>那个文件{0}</translation>
    </message>
    <message>
        <source>whole sound where the file that stays is damaged</source>
        <translation>完好的声音（保留的文件已损坏）</translation>
    </message>
    <message>
        <source>you cancelled</source>
        <translation>你已取消</translation>
    </message>
    <message>
        <source>you said that {0} is no duplicate</source>
        <translation>你说过 {0} 不是重复文件</translation>
    </message>
    <message>
        <source>{0} ({1})</source>
        <translation>{0}（{1}）</translation>
    </message>
    <message>
        <source>{0} It is an export of {1}, which you can choose instead.</source>
        <translation>{0} 它是 {1} 的导出版本，可改选后者。</translation>
    </message>
    <message>
        <source>{0} It is not public, and no AWS credentials were found.</source>
        <translation>{0} 它不是公开的，也没有找到 AWS 凭据。</translation>
    </message>
    <message>
        <source>{0} Mbit/s</source>
        <translation>{0} Mbit/s</translation>
    </message>
    <message>
        <source>{0} Only ONNX weights were tried. {1}</source>
        <translation>{0} 只尝试了 ONNX 权重。{1}</translation>
    </message>
    <message>
        <source>{0} a second</source>
        <translation>每秒 {0} 帧</translation>
    </message>
    <message>
        <source>{0} and {1}</source>
        <translation>{0}，且{1}</translation>
    </message>
    <message>
        <source>{0} and {1} are of two media, which never match. A look-up finds the video that a photo is a frame of.</source>
        <translation>{0} 和 {1} 属于两种媒体类型，不会匹配。使用“查找”可找到照片出自哪个视频。</translation>
    </message>
    <message>
        <source>{0} and {1} are the same file.</source>
        <translation>{0} 和 {1} 是同一个文件。</translation>
    </message>
    <message>
        <source>{0} and {1} are the same folder, so neither is a copy of the other.</source>
        <translation>{0} 和 {1} 是同一个文件夹，因此互不算作副本。</translation>
    </message>
    <message>
        <source>{0} and {1} could not be compared: {2}.</source>
        <translation>无法比较 {0} 和 {1}：{2}。</translation>
    </message>
    <message>
        <source>{0} and {1} more</source>
        <translation>{0}及另外 {1} 处</translation>
    </message>
    <message>
        <source>{0} and {1}: {2}</source>
        <translation>{0} 和 {1}：{2}</translation>
    </message>
    <message>
        <source>{0} at {1}</source>
        <translation>{0}（{1}）</translation>
    </message>
    <message>
        <source>{0} bits</source>
        <translation>{0} 位</translation>
    </message>
    <message>
        <source>{0} bytes</source>
        <translation>{0} 字节</translation>
    </message>
    <message>
        <source>{0} cannot be compared: {1}.</source>
        <translation>无法比较 {0}：{1}。</translation>
    </message>
    <message>
        <source>{0} cannot be listed</source>
        <translation>无法列出 {0}</translation>
    </message>
    <message>
        <source>{0} cannot be listed, or lies in a trash or a quarantine.</source>
        <translation>{0} 无法列出，或位于回收站或隔离区中。</translation>
    </message>
    <message>
        <source>{0} cannot be reached.</source>
        <translation>无法连接 {0}。</translation>
    </message>
    <message>
        <source>{0} cannot be reached: the environment&apos;s proxy is not supported.</source>
        <translation>无法连接 {0}：不支持环境中设置的代理。</translation>
    </message>
    <message>
        <source>{0} cannot be read ({1})</source>
        <translation>无法读取 {0}（{1}）</translation>
    </message>
    <message>
        <source>{0} cannot be read as a shard: {1}.</source>
        <translation>无法把 {0} 作为分片读取：{1}。</translation>
    </message>
    <message>
        <source>{0} cannot be read: {1}.</source>
        <translation>无法读取 {0}：{1}。</translation>
    </message>
    <message>
        <source>{0} cannot be used as a DINOv2 or CLIP model: {1}</source>
        <translation>{0} 无法用作 DINOv2 或 CLIP 模型：{1}</translation>
    </message>
    <message>
        <source>{0} cannot be written: its drive is offline.</source>
        <translation>无法写入 {0}：其驱动器已离线。</translation>
    </message>
    <message>
        <source>{0} cannot be written: {1}.</source>
        <translation>无法写入 {0}：{1}。</translation>
    </message>
    <message>
        <source>{0} changed while it was being read</source>
        <translation>{0} 在读取过程中发生了变化</translation>
    </message>
    <message>
        <source>{0} cues</source>
        <translation>{0} 条</translation>
    </message>
    <message>
        <source>{0} did not answer within {1} seconds.</source>
        <translation>{0} 未在 {1} 秒内答复。</translation>
    </message>
    <message>
        <source>{0} does not exist, or is not a file.</source>
        <translation>{0} 不存在，或不是文件。</translation>
    </message>
    <message>
        <source>{0} does not exist, or is not a folder.</source>
        <translation>{0} 不存在，或不是文件夹。</translation>
    </message>
    <message>
        <source>{0} does not exist.</source>
        <translation>{0} 不存在。</translation>
    </message>
    <message>
        <source>{0} exists already, and was left as it is.</source>
        <translation>{0} 已存在，未作改动。</translation>
    </message>
    <message>
        <source>{0} gave a malformed answer.</source>
        <translation>{0} 的答复格式有误。</translation>
    </message>
    <message>
        <source>{0} has a rate limit, which was reached. Ask again later.</source>
        <translation>已达到 {0} 的速率限制。请稍后再试。</translation>
    </message>
    <message>
        <source>{0} has been put back already.</source>
        <translation>{0} 已经放回。</translation>
    </message>
    <message>
        <source>{0} has no header with the columns {1}. It must be a CSV file, saved as UTF-8.</source>
        <translation>{0} 没有包含 {1} 列的表头。它必须是以 UTF-8 保存的 CSV 文件。</translation>
    </message>
    <message>
        <source>{0} has no sound to compare with a recording.</source>
        <translation>{0} 没有可与录音比较的声音。</translation>
    </message>
    <message>
        <source>{0} has not been read.</source>
        <translation>{0} 尚未读取。</translation>
    </message>
    <message>
        <source>{0} has the shape {1}, not {2}</source>
        <translation>{0} 的形状是 {1}，而不是 {2}</translation>
    </message>
    <message>
        <source>{0} has the wrong type, {1}</source>
        <translation>{0} 的类型有误：{1}</translation>
    </message>
    <message>
        <source>{0} holds a value that is not between {1} and {2}</source>
        <translation>{0} 含有不在 {1} 到 {2} 之间的值</translation>
    </message>
    <message>
        <source>{0} holds no files.</source>
        <translation>{0} 中没有文件。</translation>
    </message>
    <message>
        <source>{0} holds no quarantined file.</source>
        <translation>{0} 中没有被隔离的文件。</translation>
    </message>
    <message>
        <source>{0} holds no video.</source>
        <translation>{0} 中没有视频。</translation>
    </message>
    <message>
        <source>{0} holds the same as {1}</source>
        <translation>{0} 与 {1} 的内容相同</translation>
    </message>
    <message>
        <source>{0} holds videos that {1} does not name. Give its own private folder, to resume.</source>
        <translation>{0} 中有 {1} 未列出名称的视频。请提供它自己的私有文件夹以继续。</translation>
    </message>
    <message>
        <source>{0} is all in {1}, except 1 file</source>
        <translation>除 1 个文件外，{0} 都在 {1} 中</translation>
    </message>
    <message>
        <source>{0} is all in {1}, except {2} files</source>
        <translation>除 {2} 个文件外，{0} 都在 {1} 中</translation>
    </message>
    <message>
        <source>{0} is another program&apos;s database, not a library.</source>
        <translation>{0} 是其他程序的数据库，不是素材库。</translation>
    </message>
    <message>
        <source>{0} is damaged, or is not a library ({1}).</source>
        <translation>{0} 已损坏，或不是素材库（{1}）。</translation>
    </message>
    <message>
        <source>{0} is damaged, so it was not upgraded.</source>
        <translation>{0} 已损坏，因此未升级。</translation>
    </message>
    <message>
        <source>{0} is in a protected folder, so it cannot be dropped.</source>
        <translation>{0} 位于受保护的文件夹中，不能舍弃。</translation>
    </message>
    <message>
        <source>{0} is in a trash or a quarantine, which is never scanned.</source>
        <translation>{0} 位于回收站或隔离区中，不会被扫描。</translation>
    </message>
    <message>
        <source>{0} is linked to it</source>
        <translation>{0} 链接到它</translation>
    </message>
    <message>
        <source>{0} is missing or has changed</source>
        <translation>{0} 已丢失或已更改</translation>
    </message>
    <message>
        <source>{0} is missing, empty or in a trash, so {1} was not relinked.</source>
        <translation>{0} 不存在、为空或位于回收站中，因此未重新链接 {1}。</translation>
    </message>
    <message>
        <source>{0} is neither a folder nor a model&apos;s name, such as {1}.</source>
        <translation>{0} 既不是文件夹，也不是模型名称（例如 {1}）。</translation>
    </message>
    <message>
        <source>{0} is not a CSV file: {1}.</source>
        <translation>{0} 不是 CSV 文件：{1}。</translation>
    </message>
    <message>
        <source>{0} is not a fingerprint folder: it holds no shard_*.npz file.</source>
        <translation>{0} 不是指纹文件夹：其中没有 shard_*.npz 文件。</translation>
    </message>
    <message>
        <source>{0} is not a folder.</source>
        <translation>{0} 不是文件夹。</translation>
    </message>
    <message>
        <source>{0} is not a private folder: it holds no names_*.csv file.</source>
        <translation>{0} 不是私有文件夹：其中没有 names_*.csv 文件。</translation>
    </message>
    <message>
        <source>{0} is not a project in any format that can be read.</source>
        <translation>{0} 不是任何可读取格式的项目。</translation>
    </message>
    <message>
        <source>{0} is not a video, so it has no timeline.</source>
        <translation>{0} 不是视频，因此没有时间线。</translation>
    </message>
    <message>
        <source>{0} is not a web address, such as http://localhost:11434/v1.</source>
        <translation>{0} 不是网址，网址形如 http://localhost:11434/v1。</translation>
    </message>
    <message>
        <source>{0} is not among the projects that you named.</source>
        <translation>{0} 不在你指定的项目之中。</translation>
    </message>
    <message>
        <source>{0} is not in the library. Scan its folder first.</source>
        <translation>{0} 不在素材库中。请先扫描其文件夹。</translation>
    </message>
    <message>
        <source>{0} is not marked drop, so its name is not free to take.</source>
        <translation>{0} 未被标记为舍弃，因此不能使用它的名称。</translation>
    </message>
    <message>
        <source>{0} is not one of the library&apos;s folders.</source>
        <translation>{0} 不是素材库的文件夹。</translation>
    </message>
    <message>
        <source>{0} is offline</source>
        <translation>{0} 已离线</translation>
    </message>
    <message>
        <source>{0} is or lies in {1}, so a copy there would not count.</source>
        <translation>{0} 是{1}或位于其中，那里的副本不算数。</translation>
    </message>
    <message>
        <source>{0} is or lies in {1}, which may not last.</source>
        <translation>{0} 是{1}或位于其中，可能不会长久保存。</translation>
    </message>
    <message>
        <source>{0} is past the limit of {1} MB.</source>
        <translation>{0} 超过 {1} MB 的上限。</translation>
    </message>
    <message>
        <source>{0} is the same file by another name</source>
        <translation>{0} 是同一个文件的另一个名称</translation>
    </message>
    <message>
        <source>{0} kbit/s</source>
        <translation>{0} kbit/s</translation>
    </message>
    <message>
        <source>{0} lies in both folders</source>
        <translation>{0} 同时位于两个文件夹中</translation>
    </message>
    <message>
        <source>{0} lies in {1}, so a copy there would go with it.</source>
        <translation>{0} 位于 {1} 之中，那里的副本会随之一起消失。</translation>
    </message>
    <message>
        <source>{0} lies in {1}, so the names would be sent too. Choose a folder outside it.</source>
        <translation>{0} 位于 {1} 中，文件名会被一并发送。请选择其外的文件夹。</translation>
    </message>
    <message>
        <source>{0} lies in {1}, which is followed already.</source>
        <translation>{0} 位于已添加的 {1} 中。</translation>
    </message>
    <message>
        <source>{0} may hold it, and cannot be read</source>
        <translation>{0} 可能存有它，但无法读取</translation>
    </message>
    <message>
        <source>{0} must end in one of {1}.</source>
        <translation>{0} 必须以 {1} 之一结尾。</translation>
    </message>
    <message>
        <source>{0} must hold {1}, and model.onnx or {2}.</source>
        <translation>{0} 必须包含 {1}，以及 model.onnx 或 {2}。</translation>
    </message>
    <message>
        <source>{0} must lie between {1} and {2}, not {3}.</source>
        <translation>{0} 必须介于 {1} 和 {2} 之间，而不是 {3}。</translation>
    </message>
    <message>
        <source>{0} of the sharpest</source>
        <translation>最清晰者的 {0}</translation>
    </message>
    <message>
        <source>{0} refused: {1}</source>
        <translation>{0} 已拒绝：{1}</translation>
    </message>
    <message>
        <source>{0} stays protected, since it lies in {1}.</source>
        <translation>{0} 位于 {1} 中，因此仍受保护。</translation>
    </message>
    <message>
        <source>{0} tags</source>
        <translation>{0} 个标签</translation>
    </message>
    <message>
        <source>{0} videos could not be compared. The log says why; a scan tries again.</source>
        <translation>{0} 个视频无法比较。原因见日志；扫描时会重试。</translation>
    </message>
    <message>
        <source>{0} was deleted for good when its quarantine was emptied.</source>
        <translation>{0} 已在清空隔离区时被永久删除。</translation>
    </message>
    <message>
        <source>{0} was not dropped. It took the name of {1}: put that file back.</source>
        <translation>{0} 并未被舍弃。它使用了 {1} 的名称：请放回那个文件。</translation>
    </message>
    <message>
        <source>{0} was not upgraded, since it could not be backed up: {1}.</source>
        <translation>{0} 无法备份，因此未升级：{1}。</translation>
    </message>
    <message>
        <source>{0} was written by a newer release of Provena Desktop. Upgrade to open it.</source>
        <translation>{0} 由更新版本的 Provena Desktop 写入。请升级后再打开。</translation>
    </message>
    <message>
        <source>{0} would not belong to the keeper alone</source>
        <translation>{0} 将不再只属于保留的文件</translation>
    </message>
    <message>
        <source>{0} × {1} pixels is past the limit of {2} megapixels</source>
        <translation>{0} × {1} 像素超过了 {2} 百万像素的上限</translation>
    </message>
    <message>
        <source>{0}, HDR</source>
        <translation>{0}，HDR</translation>
    </message>
    <message>
        <source>{0}, row {1}: a and b must each name a file.</source>
        <translation>{0}，第 {1} 行：a 和 b 都必须指定文件。</translation>
    </message>
    <message>
        <source>{0}, row {1}: an earlier row gives {2} another path.</source>
        <translation>{0} 第 {1} 行：前面的某行为 {2} 给出了另一个路径。</translation>
    </message>
    <message>
        <source>{0}, row {1}: an earlier row says the opposite of {2} and {3}.</source>
        <translation>{0} 第 {1} 行：前面的某行对 {2} 和 {3} 的说法相反。</translation>
    </message>
    <message>
        <source>{0}, row {1}: it needs both an id and a path.</source>
        <translation>{0} 第 {1} 行：必须同时有 id 和 path。</translation>
    </message>
    <message>
        <source>{0}, row {1}: more cells than columns. Quote a name that holds a &apos;{2}&apos;.</source>
        <translation>{0} 第 {1} 行：单元格多于列数。含有“{2}”的名称请加引号。</translation>
    </message>
    <message>
        <source>{0}, row {1}: same must be yes or no (or 1 or 0), not {2}.</source>
        <translation>{0} 第 {1} 行：same 必须是 yes 或 no（或 1 或 0），而不是 {2}。</translation>
    </message>
    <message>
        <source>{0}, silent</source>
        <translation>{0}，无声</translation>
    </message>
    <message>
        <source>{0}, which goes with it, stays</source>
        <translation>应随它一起移走的 {0} 会留下</translation>
    </message>
    <message>
        <source>{0}, which was to stay, is marked drop now</source>
        <translation>原定保留的 {0} 现已被标记为舍弃</translation>
    </message>
    <message>
        <source>{0}, {1}</source>
        <translation>{0}，{1}</translation>
    </message>
    <message>
        <source>{0}, {1} Hz, {2}</source>
        <translation>{0}，{1} Hz，{2}</translation>
    </message>
    <message>
        <source>{0}, {1} across and {2} down</source>
        <translation>{0}，横向 {1}、纵向 {2} 处</translation>
    </message>
    <message>
        <source>{0}, {1} bits, {2}</source>
        <translation>{0}，{1} 位，{2}</translation>
    </message>
    <message>
        <source>{0}, {1}×{2}, {3} frames a second</source>
        <translation>{0}，{1}×{2}，每秒 {3} 帧</translation>
    </message>
    <message>
        <source>{0}.</source>
        <translation>{0}。</translation>
    </message>
    <message>
        <source>{0}: the demo needs a folder that is new or empty</source>
        <translation>{0}：演示需要新的或空的文件夹</translation>
    </message>
    <message>
        <source>{0}: {1}</source>
        <translation>{0}：{1}</translation>
    </message>
    <message>
        <source>{0}; {1}</source>
        <translation>{0}；{1}</translation>
    </message>
</context>
<context>
    <name>sketch</name>
    <message>
        <source>one scene</source>
        <translation>同一场景</translation>
    </message>
    <message>
        <source>{0} alike</source>
        <translation>{0}相似</translation>
    </message>
    <message>
        <source>{0} shared</source>
        <translation>{0}相同</translation>
    </message>
    <message>
        <source>frees nothing</source>
        <translation>不释放空间</translation>
    </message>
    <message>
        <source>a bracket</source>
        <translation>包围曝光</translation>
    </message>
</context>
<context>
    <name>suggest</name>
    <message>
        <source>Drop</source>
        <translation>舍弃</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Nothing more can safely be suggested with these options.</source>
        <translation>按这些选项，没有更多可以安全建议的了。</translation>
    </message>
    <message>
        <source>Suggestions</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>One file</source>
        <translation>一个文件</translation>
    </message>
    <message>
        <source>The other</source>
        <translation>另一个文件</translation>
    </message>
    <message>
        <source>No toss-up is left. One is a pair whose files do not show which came first.</source>
        <translation>没有难分高下的文件了。“难分高下”指无法判断哪个在先的一对文件。</translation>
    </message>
    <message>
        <source>Toss-ups</source>
        <translation>难分高下</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Why it stays</source>
        <translation>留下的原因</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未能检查</translation>
    </message>
    <message>
        <source>In</source>
        <translation>位于</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Advice, on hashes</source>
        <translation>仅依据哈希的建议</translation>
    </message>
    <message>
        <source>Toss-up, by your rule</source>
        <translation>难分高下，按你的规则</translation>
    </message>
    <message>
        <source>Exact</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>副本</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑版</translation>
    </message>
    <message>
        <source>You chose it</source>
        <translation>你的选择</translation>
    </message>
</context>
<context>
    <name>timeline</name>
    <message>
        <source>Finding the cuts</source>
        <translation>正在查找剪辑点</translation>
    </message>
</context>
<context>
    <name>unused</name>
    <message>
        <source>Looking for unused footage</source>
        <translation>正在查找未使用的素材</translation>
    </message>
    <message>
        <source>Choose a folder of footage</source>
        <translation>选择素材文件夹</translation>
    </message>
</context>
<context>
    <name>words</name>
    <message>
        <source>Exact</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>副本</translation>
    </message>
    <message>
        <source>Overlaps</source>
        <translation>重叠</translation>
    </message>
    <message>
        <source>Similar</source>
        <translation>相似</translation>
    </message>
    <message>
        <source>Files that are the same, byte for byte.</source>
        <translation>逐字节相同的文件。</translation>
    </message>
    <message>
        <source>Files that share only a part, such as an intro.</source>
        <translation>只有一部分相同的文件，例如片头。</translation>
    </message>
    <message>
        <source>Videos</source>
        <translation>视频</translation>
    </message>
    <message>
        <source>Photos</source>
        <translation>照片</translation>
    </message>
    <message>
        <source>1 video</source>
        <translation>1 个视频</translation>
    </message>
    <message>
        <source>{0} videos</source>
        <translation>{0} 个视频</translation>
    </message>
    <message>
        <source>1 photo</source>
        <translation>1 张照片</translation>
    </message>
    <message>
        <source>{0} photos</source>
        <translation>{0} 张照片</translation>
    </message>
    <message>
        <source>Exact copy</source>
        <translation>完全相同的副本</translation>
    </message>
    <message>
        <source>same recording</source>
        <translation>同一录像</translation>
    </message>
    <message>
        <source>same scene</source>
        <translation>同一场景</translation>
    </message>
    <message>
        <source>different</source>
        <translation>不同</translation>
    </message>
    <message>
        <source>{0} advises: {1}</source>
        <translation>{0} 建议：{1}</translation>
    </message>
    <message>
        <source>You confirmed {0} of {1} random matches: a precision of {2} (95% interval: {3} to {4}).</source>
        <translation>在 {1} 个随机匹配中你确认了 {0} 个：精确率为 {2}（95% 区间：{3} 至 {4}）。</translation>
    </message>
    <message>
        <source>Trimmed</source>
        <translation>截取</translation>
    </message>
    <message>
        <source>Resized</source>
        <translation>改变尺寸</translation>
    </message>
    <message>
        <source>Re-encoded</source>
        <translation>重新编码</translation>
    </message>
    <message>
        <source>Mirrored</source>
        <translation>镜像</translation>
    </message>
    <message>
        <source>Rotated</source>
        <translation>旋转</translation>
    </message>
    <message>
        <source>Bars</source>
        <translation>边条</translation>
    </message>
    <message>
        <source>Cropped</source>
        <translation>裁剪</translation>
    </message>
    <message>
        <source>Recoloured</source>
        <translation>调色</translation>
    </message>
    <message>
        <source>Overlay</source>
        <translation>叠加</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>变速</translation>
    </message>
    <message>
        <source>Frame rate</source>
        <translation>帧率</translation>
    </message>
    <message>
        <source>Straightened</source>
        <translation>已拉直</translation>
    </message>
    <message>
        <source>Retouched</source>
        <translation>已修图</translation>
    </message>
    <message>
        <source>same bytes</source>
        <translation>字节相同</translation>
    </message>
    <message>
        <source>motion agrees</source>
        <translation>运动一致</translation>
    </message>
    <message>
        <source>same pictures throughout</source>
        <translation>画面始终相同</translation>
    </message>
    <message>
        <source>motion differs: probably another moment</source>
        <translation>运动不同：很可能是另一时刻</translation>
    </message>
    <message>
        <source>motion agrees only weakly: have a look</source>
        <translation>运动仅勉强一致：请看一看</translation>
    </message>
    <message>
        <source>too little moves to be sure</source>
        <translation>运动太少，无法确定</translation>
    </message>
    <message>
        <source>rests on hashes alone</source>
        <translation>仅依据哈希</translation>
    </message>
    <message>
        <source>they agree down to their fine detail</source>
        <translation>连细节都一致</translation>
    </message>
    <message>
        <source>the camera noted another time or exposure for each</source>
        <translation>相机记录的时间或曝光各不相同</translation>
    </message>
    <message>
        <source>their fine detail differs: probably another shot</source>
        <translation>细节不同：可能是另一次拍摄</translation>
    </message>
    <message>
        <source>each shows what is too dark or bright in the other: a bracket</source>
        <translation>各自显示了另一张中过暗或过亮的部分：包围曝光</translation>
    </message>
    <message>
        <source>the picture is a frame of the video</source>
        <translation>这张图是该视频中的一帧</translation>
    </message>
    <message>
        <source>Exact: {0}</source>
        <translation>完全相同：{0}</translation>
    </message>
    <message>
        <source>A copy: {0}</source>
        <translation>副本：{0}</translation>
    </message>
    <message>
        <source>Similar: {0}</source>
        <translation>相似：{0}</translation>
    </message>
    <message>
        <source>No match: a video&apos;s pictures are black, blank or too plain to compare</source>
        <translation>不匹配：某个视频的画面为黑场、空白或过于单调，无法比较</translation>
    </message>
    <message>
        <source>No match: no picture of one is close to any picture of the other</source>
        <translation>不匹配：两者没有任何接近的画面</translation>
    </message>
    <message>
        <source>No match: the pictures differ when they are laid over each other</source>
        <translation>不匹配：画面叠合后存在差异</translation>
    </message>
    <message>
        <source>No match: some pictures agree, but too few in a row</source>
        <translation>不匹配：部分画面一致，但连续的太少</translation>
    </message>
    <message>
        <source>No match: they share only a still picture, such as a title card</source>
        <translation>不匹配：它们仅有相同的静止画面，例如标题卡</translation>
    </message>
    <message>
        <source>Scanned</source>
        <translation>已扫描</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>已导入</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在开始…</translation>
    </message>
    <message>
        <source>Waiting for another process</source>
        <translation>正在等待另一个进程</translation>
    </message>
    <message>
        <source>Listing files</source>
        <translation>正在列出文件</translation>
    </message>
    <message>
        <source>Comparing bytes</source>
        <translation>正在比较字节</translation>
    </message>
    <message>
        <source>Taking a quick look</source>
        <translation>正在快速查看</translation>
    </message>
    <message>
        <source>Listening to videos</source>
        <translation>正在分析视频的声音</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>mono</source>
        <translation>单声道</translation>
    </message>
    <message>
        <source>stereo</source>
        <translation>立体声</translation>
    </message>
    <message>
        <source>{0} channels</source>
        <translation>{0} 声道</translation>
    </message>
    <message>
        <source>Removed {0}.</source>
        <translation>已移除 {0}。</translation>
    </message>
    <message>
        <source>Fingerprinting</source>
        <translation>正在提取指纹</translation>
    </message>
    <message>
        <source>Sound</source>
        <translation>声音</translation>
    </message>
    <message>
        <source>The same video, photo or recording, re-encoded, cut or edited.</source>
        <translation>同一段视频、照片或录音，经过重新编码、剪切或编辑。</translation>
    </message>
    <message>
        <source>They look or sound alike, but may be different moments. Check them.</source>
        <translation>它们看起来或听起来相似，但可能是不同的时刻。请核对。</translation>
    </message>
    <message>
        <source>Files that hold the same sound, and are not copies. None is suggested.</source>
        <translation>声音相同但并非副本的文件。不会建议舍弃其中任何一个。</translation>
    </message>
    <message>
        <source>Recordings</source>
        <translation>录音</translation>
    </message>
    <message>
        <source>1 recording</source>
        <translation>1 段录音</translation>
    </message>
    <message>
        <source>{0} recordings</source>
        <translation>{0} 段录音</translation>
    </message>
    <message>
        <source>The same content in another file</source>
        <translation>另一个文件中的相同内容</translation>
    </message>
    <message>
        <source>The same sound</source>
        <translation>相同的声音</translation>
    </message>
    <message>
        <source>Inset</source>
        <translation>画中画</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>音量</translation>
    </message>
    <message>
        <source>Tone</source>
        <translation>音色</translation>
    </message>
    <message>
        <source>Tempo</source>
        <translation>节奏</translation>
    </message>
    <message>
        <source>motion agrees frame by frame</source>
        <translation>运动逐帧一致</translation>
    </message>
    <message>
        <source>same still picture and same sound</source>
        <translation>静止画面相同，声音也相同</translation>
    </message>
    <message>
        <source>same streams, byte for byte</source>
        <translation>数据流逐字节相同</translation>
    </message>
    <message>
        <source>frames differ: another moment or slide</source>
        <translation>帧不同：是另一个时刻或另一张幻灯片</translation>
    </message>
    <message>
        <source>neither frames nor sound show a copy: have a look</source>
        <translation>帧和声音都不能证明是副本：请查看</translation>
    </message>
    <message>
        <source>the sound agrees from moment to moment</source>
        <translation>声音处处一致</translation>
    </message>
    <message>
        <source>their detail differs: probably another take or mix</source>
        <translation>细节不同：可能是另一次录制或混音</translation>
    </message>
    <message>
        <source>both heard the same moment</source>
        <translation>两者录到了同一时刻</translation>
    </message>
    <message>
        <source>only sound is shared</source>
        <translation>只有声音相同</translation>
    </message>
    <message>
        <source>{0} shows {1} in a part of its picture</source>
        <translation>{0} 的部分画面中显示着 {1}</translation>
    </message>
    <message>
        <source>Sound: {0}</source>
        <translation>声音：{0}</translation>
    </message>
    <message>
        <source>No match: one is silent, or one steady tone</source>
        <translation>不匹配：其中一个无声，或只是一个持续的单音</translation>
    </message>
    <message>
        <source>No match: no sound of one is like any sound of the other</source>
        <translation>不匹配：两者没有任何相似的声音</translation>
    </message>
    <message>
        <source>No match: the sounds differ when they are laid over each other</source>
        <translation>不匹配：两段声音叠放在一起时并不相同</translation>
    </message>
    <message>
        <source>No match: some of the sound agrees, but too little in a row</source>
        <translation>不匹配：部分声音一致，但连续的太少</translation>
    </message>
    <message>
        <source>No match: they share only a plain signal, such as a test tone</source>
        <translation>不匹配：两者只共有简单的信号，例如测试音</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>正在导入</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Indexing</source>
        <translation>正在建立索引</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>正在检查</translation>
    </message>
    <message>
        <source>Moving</source>
        <translation>正在移动</translation>
    </message>
    <message>
        <source>Downloading</source>
        <translation>正在下载</translation>
    </message>
    <message>
        <source>Looking at each shot</source>
        <translation>正在查看每个镜头</translation>
    </message>
    <message>
        <source>Asking</source>
        <translation>正在询问</translation>
    </message>
    <message>
        <source>{0} {1} of {2}</source>
        <translation>{0} {1}/{2}</translation>
    </message>
    <message>
        <source>{0} left</source>
        <translation>剩余 {0}</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0}，共 {1}</translation>
    </message>
    <message>
        <source>Would lose: {0}</source>
        <translation>会丢失：{0}</translation>
    </message>
    <message>
        <source>No other file that stays holds its content</source>
        <translation>保留的其他文件都不含它的内容</translation>
    </message>
    <message>
        <source>{0} is still there, with what stayed in it.</source>
        <translation>{0} 仍然存在，其中是留下的文件。</translation>
    </message>
    <message>
        <source>Nothing was moved: another apply had done it already.</source>
        <translation>未移动任何文件：另一次应用已经完成了移动。</translation>
    </message>
    <message>
        <source>Nothing was moved.</source>
        <translation>没有移动任何文件。</translation>
    </message>
    <message>
        <source>Moved {0} ({1}) to the trash. History can undo it.</source>
        <translation>已将 {0}（{1}）移到回收站。可在“历史”中撤销。</translation>
    </message>
    <message>
        <source>Moved {0} ({1}) to a quarantine. History can undo it.</source>
        <translation>已将 {0}（{1}）移到隔离区。可在“历史”中撤销。</translation>
    </message>
    <message>
        <source>Moved {0} ({1}) to the trash and a quarantine. History can undo it.</source>
        <translation>已将 {0}（{1}）移到回收站和隔离区。可在“历史”中撤销。</translation>
    </message>
    <message>
        <source>Left links in place of {0} ({1}). History can undo it.</source>
        <translation>已将 {0}（{1}）替换为链接。可在“历史”中撤销。</translation>
    </message>
    <message>
        <source>Partly undone</source>
        <translation>部分已撤销</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Deleted for good</source>
        <translation>已永久删除</translation>
    </message>
    <message>
        <source>Nothing moved</source>
        <translation>未移动任何文件</translation>
    </message>
    <message>
        <source>Kept, and now named {0}</source>
        <translation>已保留，现名为 {0}</translation>
    </message>
    <message>
        <source>Not moved yet</source>
        <translation>尚未移动</translation>
    </message>
    <message>
        <source>Being moved</source>
        <translation>正在移动</translation>
    </message>
    <message>
        <source>In the trash</source>
        <translation>在回收站中</translation>
    </message>
    <message>
        <source>In a quarantine</source>
        <translation>在隔离区中</translation>
    </message>
    <message>
        <source>Still to be put back</source>
        <translation>尚待放回</translation>
    </message>
    <message>
        <source>Put back</source>
        <translation>已放回</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>已暂缓</translation>
    </message>
    <message>
        <source>{0} is in its place</source>
        <translation>原处是{0}</translation>
    </message>
    <message>
        <source>Used by {0}</source>
        <translation>被 {0} 使用</translation>
    </message>
    <message>
        <source>Used by {0} and {1} more</source>
        <translation>被 {0} 及另外 {1} 个项目使用</translation>
    </message>
    <message>
        <source>The project {0} could not be read, so it may use other files: {1}.</source>
        <translation>无法读取项目 {0}，它可能还使用其他文件：{1}。</translation>
    </message>
    <message>
        <source>The Library page lists {0} more.</source>
        <translation>“素材库”页还列出了另外 {0} 个。</translation>
    </message>
    <message>
        <source>Strict</source>
        <translation>严格</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>普通</translation>
    </message>
    <message>
        <source>Loose</source>
        <translation>宽松</translation>
    </message>
    <message>
        <source>The newest files&apos; matches lie {0} bits apart, against {1} before.</source>
        <translation>最新文件的匹配相差 {0} 位，此前为 {1}。</translation>
    </message>
    <message>
        <source>You dismissed {0} of the newest duplicates, against {1} before.</source>
        <translation>最新的重复中有 {0} 被你否决，此前为 {1}。</translation>
    </message>
    <message>
        <source>{0} of the newest files are duplicates, against {1} before.</source>
        <translation>最新文件中有 {0} 是重复的，此前为 {1}。</translation>
    </message>
    <message>
        <source>{0}-bit</source>
        <translation>{0} 位</translation>
    </message>
</context>
</TS>
