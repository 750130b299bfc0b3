package dev.rowmill.internal.domain;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Common Japanese names with their readings, which cannot be told from their characters. */
final class JapaneseNames {
  private static final Map<String, String> READINGS = new HashMap<>();

  static final List<String> FAMILIES =
      names(
          """
          佐藤 sato 鈴木 suzuki 高橋 takahashi 田中 tanaka 伊藤 ito 渡辺 watanabe 山本 yamamoto 中村 nakamura
          小林 kobayashi 加藤 kato 吉田 yoshida 山田 yamada 佐々木 sasaki 山口 yamaguchi 松本 matsumoto 井上 inoue
          木村 kimura 林 hayashi 斎藤 saito 清水 shimizu 山崎 yamazaki 森 mori 池田 ikeda 橋本 hashimoto 阿部 abe
          石川 ishikawa 山下 yamashita 中島 nakajima 石井 ishii 小川 ogawa 前田 maeda 岡田 okada 長谷川 hasegawa
          藤田 fujita 後藤 goto 近藤 kondo 村上 murakami 遠藤 endo 青木 aoki 坂本 sakamoto 福田 fukuda 太田 ota
          西村 nishimura 藤井 fujii 金子 kaneko 岡本 okamoto 藤原 fujiwara 中野 nakano 三浦 miura 原田 harada
          中川 nakagawa 松田 matsuda 竹内 takeuchi 小野 ono 田村 tamura 中山 nakayama 和田 wada 石田 ishida
          森田 morita 上田 ueda 原 hara 内田 uchida 柴田 shibata 酒井 sakai 宮崎 miyazaki 横山 yokoyama 高木 takagi
          安藤 ando 宮本 miyamoto 小島 kojima 工藤 kudo 谷口 taniguchi 今井 imai 丸山 maruyama 増田 masuda
          杉山 sugiyama 村田 murata 大塚 otsuka 平野 hirano 久保 kubo 野口 noguchi 松井 matsui 千葉 chiba
          岩崎 iwasaki 木下 kinoshita 菊地 kikuchi 野村 nomura 佐野 sano 松尾 matsuo 杉本 sugimoto
          """);

  static final List<String> WOMEN =
      names(
          """
          あゆみ ayumi さくら sakura ひなた hinata めぐみ megumi ゆかり yukari 七海 nanami 久美子 kumiko 亜美 ami
          京子 kyoko 佳奈 kana 優奈 yuna 優子 yuko 優衣 yui 典子 noriko 凛 rin 千尋 chihiro 友美 tomomi 和子 kazuko
          奈々 nana 幸子 sachiko 彩 aya 彩乃 ayano 彩香 ayaka 恵子 keiko 恵美 emi 悦子 etsuko 愛 ai 愛子 aiko
          愛梨 airi 早紀 saki 明日香 asuka 明美 akemi 智子 tomoko 杏奈 anna 桃子 momoko 楓 kaede 沙織 saori
          洋子 yoko 澪 mio 理恵 rie 琴音 kotone 由美 yumi 直美 naomi 真央 mao 真由美 mayumi 瞳 hitomi 美咲 misaki
          美月 mizuki 美穂 miho 舞 mai 芽依 mei 茜 akane 莉子 riko
          """);

  static final List<String> MEN =
      names(
          """
          一郎 ichiro 三郎 saburo 亮 ryo 亮太 ryota 修 osamu 健一 kenichi 健太 kenta 健太郎 kentaro 優太 yuta
          剛 tsuyoshi 勇 isamu 勉 tsutomu 匠 takumi 博 hiroshi 博之 hiroyuki 和也 kazuya 和夫 kazuo 和彦 kazuhiko
          哲也 tetsuya 大和 yamato 大地 daichi 大樹 daiki 大輔 daisuke 太一 taichi 学 manabu 実 minoru 康平 kohei
          徹 toru 悠真 yuma 拓也 takuya 明 akira 智也 tomoya 正雄 masao 武 takeshi 洋平 yohei 浩二 koji 海斗 kaito
          清 kiyoshi 湊 minato 直人 naoto 直樹 naoki 祐介 yusuke 秀樹 hideki 翔 sho 翔太 shota 翼 tsubasa
          茂 shigeru 蓮 ren 誠 makoto 豊 yutaka 達也 tatsuya 陸 riku 颯太 sota
          """);

  private JapaneseNames() {}

  static String reading(String name) {
    return requireNonNull(READINGS.get(name));
  }

  private static List<String> names(String pairs) {
    List<String> words = Pattern.compile("\\s+").splitAsStream(pairs).toList();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < words.size(); i += 2) {
      names.add(words.get(i));
      READINGS.put(words.get(i), words.get(i + 1));
    }
    return List.copyOf(names);
  }
}
